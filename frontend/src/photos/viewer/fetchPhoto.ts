import { api, data } from "../../api/client";
import type { Photo } from "../../api/types";

export function fetchPhoto(id: string): Promise<Photo> {
  return data(api.GET("/api/v1/photos/{id}", { params: { path: { id } } }));
}
