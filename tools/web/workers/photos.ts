// Photos of cards on their way into the engine, and the cut-outs on their way out.
import type { CutOutPlace } from "../shared/calls";
import { newCanvas } from "../shared/helpers";
import type { Original } from "../shared/pictures";
import { decoded, discard } from "./decoding";
import { call } from "./engine";
import { imageOf, reduced } from "./pictures";

/** A dozen cards then have about 600 pixels each, and a phone has the memory for it. */
const readSide = 3000;
const shownSide = 700;

/** Returns a small copy for the screen. Throws if the browser cannot decode it. */
export async function addPhoto(path: string, original: Original): Promise<Blob> {
  const { image } = await decoded(original, readSide);
  const context = reduced(image, readSide);
  discard(image);
  const [pixels, small] = [imageOf(context), reduced(context.canvas, shownSide).canvas];
  discard(context.canvas);
  await call("add_photo", { path, image: pixels });
  return small.convertToBlob({ type: "image/jpeg" });
}

/** As PNG files. */
export async function cutOuts(places: CutOutPlace[]): Promise<Blob[]> {
  const files: Promise<Blob>[] = [];
  await call("cut_outs", places, {
    take_pixels({ bytes, width }) {
      const pixels = new ImageData(new Uint8ClampedArray(bytes), width);
      const context = newCanvas(width, pixels.height);
      context.putImageData(pixels, 0, 0);
      files.push(context.canvas.convertToBlob());
      return null;
    },
  });
  return Promise.all(files);
}
