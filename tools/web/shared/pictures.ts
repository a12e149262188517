// A picture on its way from a file to the paper.
import type { BitmapContent, Box, Part, Size } from "./calls";
import type { Cutout } from "./marks";

export interface Original {
  file: Blob;
  /** Of a JPEG file: its size as stored, before any turn. */
  jpegSize?: Size;
}

export interface Bitmap extends Size {
  kind: "bitmap";
  name: string;
  original: Original;
  /** A smaller copy that is quick to decode, or the original. */
  working: Blob;
  workingWidth: number;
  isJpeg: boolean;
  /** In shares of its size. */
  faces: Box[];
}

export interface Vector extends Size {
  kind: "vector";
  name: string;
  /** The drawing, which states this same width and height. */
  svg: string;
  /** It has nothing that the PDF library would draw differently from the browser. */
  isPlain: boolean;
  /** It has bitmaps, or may hold more than it shows. */
  hasBitmaps: boolean;
}

export type Source = Bitmap | Vector;

/**
 * What a worker has the page's own thread do. Only that can draw SVG, and in Safari only that can
 * read a blob if the page came from disk.
 */
export interface PageThread {
  /** The box is in shares of the drawing's size. */
  rasterise: (vector: Vector, box: Box, width: number, height: number) => Promise<ImageBitmap>;
  decode: (file: Blob) => Promise<ImageBitmap>;
  bytesOf: (file: Blob) => Promise<ArrayBuffer>;
}

/** The part of a source that is printed. */
export interface Cut extends Cutout {
  source: Source;
  part: Part;
  /** Null for a drawing that may stay vector. */
  bitmap: BitmapContent | null;
  is_photo: boolean;
  suitsJpeg: boolean;
  /** Enough for the screen. */
  image: ImageBitmap;
}

/** The streams of a PDF image; all but the JPEG are deflated. */
export type Embedded = Size & ({ jpeg: Uint8Array } | { colours: Uint8Array; alpha: Uint8Array });

export const wholeBox: Box = [0, 0, 1, 1];
export const wholePicture: Part = { window: wholeBox, source: wholeBox, mat: null, circle: null };
export const previewSide = 360;
