// Writes pages as a PDF. Each picture is stored once, however many cards have it.
import { expose } from "comlink";
import { create, type Font } from "fontkit";
import { toBlob } from "pdfkit/output";

import type { Box } from "../shared/calls";
import {
  cached,
  channelsOf,
  longestCanvasSide,
  newCanvas,
  pixelsOf,
  present,
} from "../shared/helpers";
import { type Mark, mmAnInch, type Page, type Pictures, type Words } from "../shared/marks";
import type { Embedded, Vector } from "../shared/pictures";
import {
  chooseFont,
  type Fonts,
  hasEmoji,
  type Line,
  linesOf,
  loadFonts,
  shapedSize,
} from "../shared/text";
import { type Document, newDocument, type Reference } from "./pdf_document";

/** The box is in shares of the drawing's size. */
export type Printable = Embedded | { vector: Vector; box: Box };

const pointsAMm = 72 / mmAnInch;

let fontFiles: Fonts | undefined;

class Writer {
  readonly #document: Document = newDocument();
  readonly #forms = new Map<number, Reference>();
  readonly #lines = new Map<string, { image: Reference; box: Box }>();
  #andika?: Font;

  constructor(readonly pictures: Pictures<Printable>) {
    for (const [name, file] of Object.entries(present(fontFiles)))
      this.#document.registerFont(name, file as Buffer);
  }

  addPage({ width, height, marks, trim, bleed }: Page): void {
    const document = this.#document.addPage({
      size: [width * pointsAMm, height * pointsAMm],
      margin: 0,
    });
    if (trim) {
      const [x, y, across, down] = trim;
      const around = (more: number): number[] =>
        [x - more, height - y - down - more, x + across + more, height - y + more].map(
          (length) => length * pointsAMm,
        );
      Object.assign(document.page.dictionary.data, { TrimBox: around(0), BleedBox: around(bleed) });
    }
    document.scale(pointsAMm);
    this.#draw(marks);
  }

  finish(): Promise<Blob> {
    const file = toBlob(this.#document);
    this.#document.end();
    return file;
  }

  #draw(marks: Mark[]): void {
    const document = this.#document;
    for (const mark of marks) {
      document.save();
      if (mark.kind === "path" && mark.thickness === 0) {
        document.path(mark.path).fill(mark.colour);
      } else if (mark.kind === "path") {
        if (mark.dash > 0) document.dash(mark.dash, {});
        document.lineWidth(mark.thickness).strokeColor(mark.colour).path(mark.path).stroke();
      } else if (mark.kind === "words") {
        this.#write(mark);
      } else if (mark.kind === "picture") {
        document.place(this.#formOf(mark.index));
      } else {
        const [cos, sin] = [mark.scale * Math.cos(mark.angle), mark.scale * Math.sin(mark.angle)];
        document.transform(cos, sin, -sin, cos, mark.x, mark.y);
        if (mark.clip) document.path(mark.clip).clip();
        this.#draw(mark.marks);
      }
      document.restore();
    }
  }

  #formOf(index: number): Reference {
    const document = this.#document;
    const { width, height, clip, border, border_colour, image } = present(this.pictures.get(index));
    const draw = (): void => {
      if (clip !== null) document.path(clip).clip();
      if ("vector" in image) {
        const { vector, box } = image;
        const [x, y, across, down] = box;
        document.save().scale(width / across / vector.width, height / down / vector.height);
        document.translate(-x * vector.width, -y * vector.height);
        document.drawVector(vector, () => undefined);
        document.restore();
      } else {
        document.placeImage(document.addImage(image, "FlateDecode"), 0, 0, width, height);
      }
      if (clip !== null && border > 0)
        document.lineWidth(border).lineJoin("round").strokeColor(border_colour).path(clip).stroke();
    };
    return cached(this.#forms, index, () => document.addForm(width, height, draw));
  }

  #write(words: Words): void {
    const { style } = words;
    const document = this.#document.translate(words.x, words.y).scale(style.size / shapedSize);
    document.fillColor(words.colour);
    for (const line of linesOf(words.text, style).filter(({ text }) => text.trim())) {
      if (!style.font && this.#isInAndika(line.text)) {
        document.font(style.bold ? "bold" : "regular", shapedSize);
        const options = { lineBreak: false, baseline: "alphabetic" as const, features: [] };
        document.text(line.text, line.x, line.baseline, options);
      } else {
        const key = JSON.stringify([line.text, style.bold, hasEmoji(line.text) && words.colour]);
        const { image, box } = cached(this.#lines, key, () => this.#asPixels(line, words));
        document.placeImage(image, line.x + box[0], line.baseline + box[1], box[2], box[3]);
      }
    }
  }

  #isInAndika(text: string): boolean {
    const font = (this.#andika ??= create(present(fontFiles).regular) as Font);
    return (
      !hasEmoji(text) &&
      Array.from(text).every((letter) => font.hasGlyphForCodePoint(present(letter.codePointAt(0))))
    );
  }

  // A page may draw with the system's fonts, but not read them.
  #asPixels({ text, metrics }: Line, { style, colour }: Words): { image: Reference; box: Box } {
    const isColoured = hasEmoji(text);
    const [x, y] = [-metrics.actualBoundingBoxLeft - 2, -metrics.actualBoundingBoxAscent - 2];
    const width = metrics.actualBoundingBoxRight + 2 - x;
    const height = metrics.actualBoundingBoxDescent + 2 - y;
    const detail = Math.min(isColoured ? 1.5 : 3, longestCanvasSide / width);
    const context = newCanvas(width * detail, height * detail);
    const { width: across, height: down } = context.canvas;
    context.scale(across / width, down / height);
    context.fillStyle = colour;
    chooseFont(context, style, text);
    context.fillText(text, -x, -y);
    const [colours, alpha] = channelsOf(pixelsOf(context));
    const image = isColoured
      ? this.#document.addImage({ width: across, height: down, colours, alpha })
      : this.#document.addStencil(across, down, alpha);
    return { image, box: [x, y, width, height] };
  }
}

async function start(fonts: Fonts): Promise<void> {
  await loadFonts(fonts, self.fonts);
  fontFiles = fonts;
}

/** By a trial, since the library passes over what it does not understand. */
function canDraw(vector: Vector): boolean {
  let isWhole = true;
  try {
    const trial = newDocument();
    trial.addPage();
    trial.drawVector(vector, () => (isWhole = false));
  } catch {
    return false;
  }
  return isWhole;
}

function write(pages: Page[], pictures: Pictures<Printable>): Promise<Blob> {
  const writer = new Writer(pictures);
  for (const page of pages) writer.addPage(page);
  return writer.finish();
}

const api = { start, canDraw, write };
export type PdfWorker = typeof api;
expose(api);
