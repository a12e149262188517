// Browsers differ on whether a WebP's EXIF turns it. The command does, so the page does it itself.
import { newCanvas } from "../shared/helpers";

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

const orientationTag = 0x112;

function lettersAt(bytes: Uint8Array, at: number): string {
  return String.fromCharCode(...bytes.subarray(at, at + 4));
}

/** EXIF is a TIFF file, whose first directory has entries of 12 bytes. */
function orientationIn(exif: Uint8Array): number {
  const start = lettersAt(exif, 0) === "Exif" ? 6 : 0;
  const tiff = new DataView(exif.buffer, exif.byteOffset + start, exif.length - start);
  const isIntel = tiff.getUint8(0) === 0x49;
  const directory = tiff.getUint32(4, isIntel);
  for (let entry = 0; entry < tiff.getUint16(directory, isIntel); entry++) {
    const at = directory + 2 + 12 * entry;
    if (tiff.getUint16(at, isIntel) === orientationTag) return tiff.getUint16(at + 8, isIntel);
  }
  return 1;
}

/** The file itself, unless it is a WebP that is stored on its side. Broken tags are passed over. */
export async function upright(file: Blob): Promise<Blob> {
  if ((await file.slice(8, 12).text()) !== "WEBP") return file;
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const sizeAt = (at: number): number => new DataView(bytes.buffer).getUint32(at + 4, true);
    let at = 12;
    while (lettersAt(bytes, at) !== "EXIF") at += 8 + sizeAt(at) + (sizeAt(at) % 2);
    const turn = turns[orientationIn(bytes.subarray(at + 8, at + 8 + sizeAt(at)))];
    if (!turn) return file;
    // Under another name, no browser takes the chunk for tags.
    bytes[at] = 0x58;
    const image = await createImageBitmap(new Blob([bytes]));
    const [width, height] = turn[0] ? [image.width, image.height] : [image.height, image.width];
    const context = newCanvas(width, height);
    context.setTransform(...turn, width / 2, height / 2);
    context.drawImage(image, -image.width / 2, -image.height / 2);
    image.close();
    return await context.canvas.convertToBlob();
  } catch {
    return file;
  }
}
