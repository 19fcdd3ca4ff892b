import { api } from "../../api/client";
import type { Uploader } from "../../app/extensions";

/** Sends a file in one request. */
export const sendWhole: Uploader["send"] = async (file, { modified, signal }) => {
  const form = new FormData();
  form.set("modified", modified);
  form.set("file", file, file.name);
  const { data, response } = await api.POST("/api/v1/photos", { body: form as never, signal });
  return { tile: data, duplicate: response.status === 200 };
};
