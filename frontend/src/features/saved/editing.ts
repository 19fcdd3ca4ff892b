import { api, data } from "../../api/client";
import type { Query } from "../../api/types";
import { navigate } from "../../app/address";
import { searchAddress } from "../search/query";

export const at = (album_id: string) => ({ params: { path: { album_id } } });

export function loadState(album: string) {
  return data(api.GET("/api/v1/albums/{album_id}/search/state", at(album)));
}

/** Opens what is left of an album's search on the search page, from where it can be saved again. */
export async function editSearch(album: { id: string }): Promise<void> {
  navigate(searchAddress((await loadState(album.id)).left as Query, album.id));
}
