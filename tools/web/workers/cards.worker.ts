// Several of these share the work on a deck: a picture, a card or a PNG file at a time.
import { expose, transfer } from "comlink";

import type { Answer, Calls, Questions, Request } from "../shared/calls";
import { newCanvas, pixelsOf, present } from "../shared/helpers";
import { mmAnInch, type Page, type Pictures } from "../shared/marks";
import { paint } from "../shared/paint";
import type { Cut } from "../shared/pictures";
import { call, nameControls, start } from "./engine";
import { cut, drawVectorsWith, embedded, openBitmap, sharpened, stored } from "./pictures";

/** Of the open deck. */
const cuts = new Map<number, Cut>();

/** It is kept, since fresh memory takes longer than the drawing. */
let tracing = newCanvas(1, 1);

const questions: Partial<Questions> = {
  picture({ index }) {
    const { width, height, isPhoto } = present(cuts.get(index));
    return { width, height, is_photo: isPhoto };
  },
  paint({ marks, side }) {
    if (tracing.canvas.width !== side) tracing = newCanvas(side, side);
    tracing.clearRect(0, 0, side, side);
    paint(tracing, marks, cuts);
    return pixelsOf(tracing);
  },
};

/** `more` are the pictures that the call needs, and that were not sent since the deck was opened. */
function ask<Name extends keyof Calls>(
  name: Name,
  request: Request<Name>,
  more: [number, Cut][] = [],
): Promise<Answer<Name>> {
  if (name === "open") {
    for (const { image } of cuts.values()) image.close();
    cuts.clear();
  }
  for (const [index, picture] of more) cuts.set(index, picture);
  return call(name, request, questions);
}

async function png(page: Page, pictures: Pictures<ImageBitmap>, dpi: number): Promise<Blob> {
  const context = newCanvas((page.width * dpi) / mmAnInch, (page.height * dpi) / mmAnInch);
  const { width, height } = context.canvas;
  context.imageSmoothingQuality = "medium";
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.scale(width / page.width, height / page.height);
  paint(context, page.marks, pictures);
  for (const { image } of pictures.values()) image.close();
  const file = await context.canvas.convertToBlob();
  const { at, bytes } = await call("resolution_chunk", { dpi });
  return new Blob([file.slice(0, at), Uint8Array.from(bytes), file.slice(at)]);
}

async function handedOver(...request: Parameters<typeof cut>): Promise<Cut> {
  const made = await cut(...request);
  return transfer(made, [made.image]);
}

const api = {
  start,
  nameControls,
  drawVectorsWith,
  ask,
  openBitmap,
  cut: handedOver,
  sharpened,
  embedded,
  stored,
  png,
};
export type CardsWorker = typeof api;
expose(api);
