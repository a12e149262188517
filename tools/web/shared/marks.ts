// What is drawn: a page in millimetres, as engine/marks.cpp describes it.
import type { Box, Size } from "./calls";

export const mmAnInch = 25.4;

export interface TextStyle {
  size: number;
  bold: boolean;
  /** Lines wrap to it; 0 for never. */
  width: number;
  centred: boolean;
  leading: number;
  font: string;
  language: string;
}

export interface Words {
  kind: "words";
  text: string;
  style: TextStyle;
  x: number;
  y: number;
  colour: string;
}

export type Mark =
  /** Filled if it has no thickness. */
  | { kind: "path"; path: string; colour: string; thickness: number; dash: number }
  | Words
  | { kind: "picture"; index: number }
  | {
      kind: "group";
      x: number;
      y: number;
      angle: number;
      scale: number;
      marks: Mark[];
      clip?: string;
    };

export interface Page extends Size {
  tag: string;
  marks: Mark[];
  bleed: number;
  trim?: Box;
}

/** Only what is inside `clip` is printed, with a border of that width and colour around it. */
export interface Outline {
  clip: string | null;
  border: number;
  border_colour: string;
}

/** A picture runs from (0, 0) to (width, height). */
export type Cutout = Size & Outline;

/** By the indices that marks have. */
export type Pictures<Image> = ReadonlyMap<number, Cutout & { image: Image }>;

/** For each picture in the marks, the millimetres of one of its units where it is largest. */
export function largestScales(
  marks: Mark[],
  scale = 1,
  largest = new Map<number, number>(),
): Map<number, number> {
  for (const mark of marks) {
    if (mark.kind === "group") largestScales(mark.marks, scale * mark.scale, largest);
    if (mark.kind === "picture")
      largest.set(mark.index, Math.max(scale, largest.get(mark.index) ?? 0));
  }
  return largest;
}
