// Browsers differ on whether a WebP's EXIF turns it. The command does, so the page does it itself.
import { longestCanvasSide, newCanvas, within } from "../../shared/helpers";
import { lettersAt, orientationIn } from "./exif";

/** How a canvas is to be transformed for each orientation from 2 to 8, less the shift. */
const turns: Record<number, [number, number, number, number] | undefined> = {
  2: [-1, 0, 0, 1],
  3: [-1, 0, 0, -1],
  4: [1, 0, 0, -1],
  5: [0, 1, 1, 0],
  6: [0, 1, -1, 0],
  7: [0, -1, -1, 0],
  8: [0, -1, 1, 0],
};

/** Nothing unless it is a WebP that is stored on its side. Broken tags are passed over. */
export async function upright(bytes: Uint8Array<ArrayBuffer>): Promise<Blob | null> {
  if (lettersAt(bytes, 8) !== "WEBP") return null;
  try {
    const sizeAt = (at: number): number => new DataView(bytes.buffer).getUint32(at + 4, true);
    let at = 12;
    while (lettersAt(bytes, at) !== "EXIF") at += 8 + sizeAt(at) + (sizeAt(at) % 2);
    const turn = turns[orientationIn(bytes.subarray(at + 8, at + 8 + sizeAt(at)))];
    if (!turn) return null;
    // Under another name, no browser takes the chunk for tags.
    const image = await createImageBitmap(new Blob([bytes.with(at, 0x58)]));
    const [across, down] = within(longestCanvasSide, image.width, image.height);
    const [width, height] = turn[0] ? [across, down] : [down, across];
    const context = newCanvas(width, height);
    context.setTransform(...turn, width / 2, height / 2);
    context.drawImage(image, -across / 2, -down / 2, across, down);
    image.close();
    return await context.canvas.convertToBlob();
  } catch {
    return null;
  }
}
