// Sets text with the browser's fonts, in the same box as print/cairo does with Pango.
import { LineBreaker } from "linebreak";

import type { Questions } from "./calls";
import { newCanvas } from "./helpers";
import type { TextStyle } from "./marks";

export type Canvas = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export interface Fonts {
  regular: Uint8Array<ArrayBuffer>;
  bold: Uint8Array<ArrayBuffer>;
}

/** Text is shaped at one large size and then scaled, so that no rounding depends on the canvas. */
export const shapedSize = 200;

/** At the shaped size, from the top left of its text. */
export interface Line {
  text: string;
  x: number;
  baseline: number;
  metrics: TextMetrics;
}

const ruler = newCanvas(1, 1);

export async function loadFonts({ regular, bold }: Fonts, into: FontFaceSet): Promise<void> {
  for (const [weight, file] of Object.entries({ normal: regular, bold }))
    into.add(await new FontFace("Andika", file, { weight }).load());
}

function isRightToLeft(text: string): boolean {
  return /^\P{L}*[\p{sc=Arab}\p{sc=Hebr}\p{sc=Syrc}\p{sc=Thaa}\p{sc=Nkoo}]/u.test(text);
}

export function chooseFont(canvas: Canvas, style: TextStyle, text: string): void {
  const families = `${style.font && JSON.stringify(style.font) + ","} Andika, sans-serif`;
  Object.assign(canvas, {
    lang: style.language || "en",
    font: `${style.bold ? "bold" : ""} ${shapedSize}px ${families}`,
    direction: isRightToLeft(text) ? "rtl" : "ltr",
    textAlign: "left",
  });
}

export function hasFont(family: string): boolean {
  const widthIn = (families: string): number => {
    ruler.font = `${shapedSize}px ${families}`;
    return ruler.measureText("The quick brown fox 0123").width;
  };
  return ["serif", "monospace"].some(
    (other) => widthIn(`${JSON.stringify(family)}, ${other}`) !== widthIn(other),
  );
}

function wrapped(paragraph: string, width: number): string[] {
  const fits = (text: string): boolean => ruler.measureText(text.trimEnd()).width <= width;
  const pieces = [...new LineBreaker(paragraph)].flatMap(({ substring }) =>
    fits(substring)
      ? [substring]
      : [...new Intl.Segmenter().segment(substring)].map((one) => one.segment),
  );
  const lines = [""];
  for (const piece of pieces) {
    const last = lines[lines.length - 1];
    if (last === "" || fits(last + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines.map((line) => line.trimEnd());
}

export function linesOf(text: string, style: TextStyle): Line[] {
  chooseFont(ruler, style, text);
  const room = (style.width * shapedSize) / style.size;
  const texts = text.split("\n").flatMap((line) => (room > 0 ? wrapped(line, room) : [line]));
  const measured = texts.map((line) => ruler.measureText(line));
  const width = room || Math.max(...measured.map((metrics) => metrics.width));
  const pitch = style.leading * shapedSize;
  const shareBefore = style.centred ? 0.5 : isRightToLeft(text) ? 1 : 0;
  return measured.map((metrics, row) => ({
    text: texts[row],
    x: shareBefore * (width - metrics.width),
    baseline:
      row * pitch + (pitch + metrics.fontBoundingBoxAscent - metrics.fontBoundingBoxDescent) / 2,
    metrics,
  }));
}

export function hasEmoji(text: string): boolean {
  return /\p{Emoji_Presentation}|\p{Emoji}\uFE0F/u.test(text);
}

// Browsers do not say so, but draw the box that an unassigned character gets.
function lacksGlyphs(text: string): boolean {
  const shapeOf = (character: string): string => {
    const size = ruler.measureText(character);
    return [size.width, size.actualBoundingBoxRight, size.actualBoundingBoxAscent].join();
  };
  const boxes = ["\u0378", "\u{1FFF0}"].map(shapeOf);
  return (text.match(/[^\0-\u024F\p{M}\p{Cf}\s]/gu) ?? []).some((character) =>
    boxes.includes(shapeOf(character)),
  );
}

export const measure: Questions["measure"] = ({ text, style }) => {
  const lines = linesOf(text, style);
  const scale = style.size / shapedSize;
  const least = (edge: (line: Line) => number): number => scale * Math.min(...lines.map(edge));
  const left = least((line) => line.x - line.metrics.actualBoundingBoxLeft);
  const right = -least((line) => -line.x - line.metrics.actualBoundingBoxRight);
  const top = least((line) => line.baseline - line.metrics.actualBoundingBoxAscent);
  const bottom = -least((line) => -line.baseline - line.metrics.actualBoundingBoxDescent);
  return {
    ink: [left, top, right - left, bottom - top],
    height: lines.length * style.leading * style.size,
    lacks_glyphs: lacksGlyphs(text),
    has_emoji: hasEmoji(text),
  };
};
