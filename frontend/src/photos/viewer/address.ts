/** The open photo is the `photo` parameter of whichever page shows it, so that Back closes it. */

import { navigate, useParam, withParam } from "../../app/address";

export function usePhotoId(): string | undefined {
  return useParam("photo");
}

export function photoAddress(id: string): string {
  return withParam("photo", id);
}

export function openPhoto(id: string): void {
  navigate(photoAddress(id), { state: { openedFromGrid: true } });
}

export function switchPhoto(id: string): void {
  navigate(photoAddress(id), { replace: true });
}

export function closePhoto(): void {
  if (history.state?.openedFromGrid) history.back();
  else navigate(withParam("photo", null), { replace: true });
}
