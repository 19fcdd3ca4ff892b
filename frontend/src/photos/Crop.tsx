import type { components } from "../api/schema";
import type { Box } from "../api/types";
import { clamp } from "../ui/format";
import { mediaUrl } from "./scope";
import "./crop.css";

/** Less of a thumbnail than this would be only a blur. */
const SMALLEST = 0.3;

/** The square of a photo around a box. It fills the width it is given; `room` above 1 shows more. */
export function Crop({ crop, room = 1 }: { crop: components["schemas"]["Crop"]; room?: number }) {
  const { width, height } = crop;
  const [left, top, right, bottom] = crop.box as Box;
  const short = Math.min(width, height);
  const side = clamp(
    room * Math.sqrt((right - left) * width * (bottom - top) * height),
    SMALLEST * short,
    short,
  );
  const percent = (length: number) => `${(100 * length) / side}%`;
  const start = (middle: number, length: number) =>
    percent(-clamp(middle * length - side / 2, 0, length - side));
  const style = {
    width: percent(width),
    height: percent(height),
    left: start((left + right) / 2, width),
    top: start((top + bottom) / 2, height),
  };
  const source = mediaUrl({ id: crop.photo, revision: crop.revision }, "thumbnail");
  return (
    <span class="crop">
      <img src={source} alt="" loading="lazy" draggable={false} style={style} />
    </span>
  );
}
