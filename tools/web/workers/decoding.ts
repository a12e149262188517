// Turns a picture's file into pixels, makes those smaller, and turns them into a file again.
import type { Box } from "../shared/calls";
import { largestCanvas, newCanvas, present } from "../shared/helpers";
import type { Original, PageThread } from "../shared/pictures";

export type Image = ImageBitmap | OffscreenCanvas;

let thread: PageThread | undefined;

export function usePageThread(given: PageThread): void {
  thread = given;
}

export function pageThread(): PageThread {
  return present(thread);
}

/** The garbage collector is in no hurry over pixels. */
export function discard(image: Image): void {
  if (image instanceof ImageBitmap) image.close();
  else image.width = image.height = 0;
}

/** Makes a PNG file of the canvas, or a JPEG file if a quality is given, and discards it. */
export function encoded({ canvas }: { canvas: OffscreenCanvas }, quality?: number): Promise<Blob> {
  const type = quality ? "image/jpeg" : "image/png";
  return canvas.convertToBlob({ type, quality }).finally(() => discard(canvas));
}

/**
 * A JPEG file can be decoded at a half, a quarter or an eighth of its size, in a fraction of the
 * time and memory. That is done where the browser offers it, and as far as `leastSide` allows.
 * Returns the pixels, upright, and how many times as wide the whole picture is.
 */
export async function decoded(
  { file, jpegSize }: Original,
  leastSide: number,
): Promise<{ image: ImageBitmap; reduction: number }> {
  const side = jpegSize ? Math.max(jpegSize.width, jpegSize.height) : 0;
  const divisor = [8, 4, 2].find((one) => side / one >= leastSide);
  if (!jpegSize || !divisor || !("ImageDecoder" in self))
    return { image: await pageThread().decode(file), reduction: 1 };
  const data = await pageThread().bytesOf(file);
  const decoder = new ImageDecoder({
    type: "image/jpeg",
    data,
    transfer: [data],
    desiredWidth: Math.ceil(jpegSize.width / divisor),
    desiredHeight: Math.ceil(jpegSize.height / divisor),
  });
  try {
    const { image: frame } = await decoder.decode();
    const image = await createImageBitmap(frame);
    frame.close();
    return { image, reduction: side / Math.max(image.width, image.height) };
  } finally {
    decoder.close();
  }
}

/**
 * Draws a part of an image, given in pixels, into a place. A canvas blends only neighbouring
 * pixels, and Firefox cannot be asked for more, so fine stripes would turn into moiré. Hence the
 * part is halved, which blends them all, until it is at most twice as large as its place.
 */
export function drawSmoothly(
  context: OffscreenCanvasRenderingContext2D,
  image: Image,
  part: Box,
  place: Box,
): void {
  const [, , across, down] = part;
  if (across <= 2 * place[2]) {
    context.drawImage(image, ...part, ...place);
    return;
  }
  const scale = Math.min(0.5, Math.sqrt(largestCanvas / (across * down)));
  const half = newCanvas(Math.floor(across * scale), Math.floor(down * scale));
  const whole: Box = [0, 0, half.canvas.width, half.canvas.height];
  half.drawImage(image, ...part, ...whole);
  drawSmoothly(context, half.canvas, whole, place);
  discard(half.canvas);
}
