// The one tag of a photo that matters in print: which way up it is.

const orientationTag = 0x112;

export function lettersAt(bytes: Uint8Array, at: number, length = 4): string {
  return String.fromCharCode(...bytes.subarray(at, at + length));
}

/** From 1, for upright, to 8. EXIF is a TIFF file, whose first directory has entries of 12 bytes. */
export function orientationIn(exif: Uint8Array): number {
  const start = lettersAt(exif, 0) === "Exif" ? 6 : 0;
  try {
    const tiff = new DataView(exif.buffer, exif.byteOffset + start, exif.length - start);
    const isIntel = tiff.getUint8(0) === 0x49;
    const directory = tiff.getUint32(4, isIntel);
    for (let entry = 0; entry < tiff.getUint16(directory, isIntel); entry++) {
      const at = directory + 2 + 12 * entry;
      if (tiff.getUint16(at, isIntel) === orientationTag) return tiff.getUint16(at + 8, isIntel);
    }
  } catch {
    // Tags that are cut off say nothing.
  }
  return 1;
}

/** EXIF that has this tag and no other. */
export function exifWith(orientation: number): Uint8Array<ArrayBuffer> {
  const header = new TextEncoder().encode("Exif\0\0MM\0*\0\0\0\x08");
  const tag = [orientationTag >> 8, orientationTag & 255];
  const oneShortNumber = [0, 3, 0, 0, 0, 1];
  const entry = [...tag, ...oneShortNumber, 0, orientation, 0, 0];
  return Uint8Array.from([...header, 0, 1, ...entry, 0, 0, 0, 0]);
}
