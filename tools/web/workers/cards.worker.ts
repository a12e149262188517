// Several of these share the work on a deck: a picture, a card or a PNG file at a time.
import { expose } from "comlink";

import type { Answer, Calls, Questions, Request } from "../shared/calls";
import { newCanvas, pixelsOf, present } from "../shared/helpers";
import { mmAnInch, type Page, type Pictures } from "../shared/marks";
import { paint } from "../shared/paint";
import type { Cut } from "../shared/pictures";
import { Refusal } from "../shared/words";
import { encoded, usePageThread } from "./decoding";
import { call, start } from "./engine";
import { addPhoto, cutOuts } from "./photos";
import { cut, embedded, encodedAnew, openBitmap, sharpened, stored } from "./pictures";
import { speak, t } from "./speech";

/** Of the open deck. */
const cuts = new Map<number, Cut>();

/** It is kept, since fresh memory takes longer than the drawing. */
let tracing = newCanvas(1, 1);

const questions: Partial<Questions> = {
  picture({ index }) {
    const { width, height, is_photo } = present(cuts.get(index));
    return { width, height, is_photo };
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
  // Only a size that the user asked for can be past what a phone draws, and it stays blank then.
  if (context.getImageData(0, 0, 1, 1).data[3] === 0)
    throw new Refusal(
      t("This device cannot draw {width} × {height} pixels. Choose a lower resolution.", {
        width,
        height,
      }),
    );
  context.scale(width / page.width, height / page.height);
  paint(context, page.marks, pictures);
  for (const { image } of pictures.values()) image.close();
  const file = await encoded(context);
  const { at, bytes } = await call("resolution_chunk", { dpi });
  return new Blob([file.slice(0, at), Uint8Array.from(bytes), file.slice(at)]);
}

/**
 * To keep sites from telling devices apart, a browser may give noise in place of what was drawn.
 * Every shape and every photo goes through a canvas, so then no card would be right. The faint
 * noise that other protections add does no harm.
 */
function readsBackTruly(): boolean {
  const context = newCanvas(8, 8);
  context.fillStyle = "rgb(200, 100, 50)";
  context.fillRect(0, 0, 8, 8);
  return pixelsOf(context).every((value, i) => Math.abs(value - [200, 100, 50, 255][i % 4]) < 8);
}

const api = {
  start,
  speak,
  usePageThread,
  readsBackTruly,
  ask,
  openBitmap,
  encodedAnew,
  cut,
  sharpened,
  embedded,
  stored,
  png,
  addPhoto,
  cutOuts,
};
export type CardsWorker = typeof api;
expose(api);
