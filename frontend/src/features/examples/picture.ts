import { api, data } from "../../api/client";
import { navigate } from "../../app/address";
import { attempt, toast } from "../../ui/toast";
import { openQuery, searchAddress } from "../search/query";

/** The server keeps no picture, so only this tab can show the one behind a token. */
export const previews = new Map<string, string>();

export async function searchByPicture([file]: File[]): Promise<void> {
  if (!file) return;
  toast(`Looking for photos like ${file.name}. It is not added to your library.`);
  const form = new FormData();
  form.append("file", file);
  await attempt(async () => {
    const request = api.POST("/api/v1/search/picture", { body: { file: "" }, bodySerializer: () => form });
    const { picture } = await data(request);
    if (/^image\/(jpeg|png|webp|gif|avif)$/.test(file.type)) previews.set(picture, URL.createObjectURL(file));
    navigate(searchAddress({ ...openQuery(), picture }));
  });
}
