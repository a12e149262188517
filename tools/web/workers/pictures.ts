// Decodes pictures, has the engine say what to keep of them, and encodes that for print.
import { transfer } from "comlink";

import type { Box, Draft, Form, Options, Part, Pixels } from "../shared/calls";
import {
  channelsOf,
  longestCanvasSide,
  newCanvas,
  pixelsOf,
  present,
  through,
  within,
} from "../shared/helpers";
import {
  type Bitmap,
  type Cut,
  type Embedded,
  type Original,
  previewSide,
  type Source,
  wholeBox,
  wholePicture,
} from "../shared/pictures";
import { decoded, discard, drawSmoothly, encoded, type Image, pageThread } from "./decoding";
import { call } from "./engine";

export interface FaceModel {
  weights: Uint8Array;
  manifest: Uint8Array;
}

type Context = OffscreenCanvasRenderingContext2D;

/** A working copy has at most so many pixels each way, and from a larger picture at least 3/4 of that. */
const workingSide = 1280;
const tracedSide = 720;
const detectorSide = 320;

export function imageOf(context: Context): Pixels {
  return { width: context.canvas.width, height: context.canvas.height, bytes: pixelsOf(context) };
}

/** Where the part's source lies on a canvas that is its window, in whole pixels. */
function placeOf({ window, source }: Part, { width, height }: OffscreenCanvas): Box {
  const inPixels = (length: number, axis: number): number =>
    Math.round((length / window[axis + 2]) * [width, height][axis]);
  const [x, y] = [0, 1].map((axis) => inPixels(source[axis] - window[axis], axis));
  return [x, y, Math.max(1, inPixels(source[2], 0)), Math.max(1, inPixels(source[3], 1))];
}

/** Draws the part on the whole canvas. `box` is where its source is in the image. */
function fill(context: Context, image: Image, part: Part, box = part.source): void {
  const { width, height } = context.canvas;
  const [x, y, across, down] = box.map((share, i) => share * (i % 2 ? image.height : image.width));
  const place = placeOf(part, context.canvas);
  if (part.mat) {
    context.fillStyle = part.mat;
    context.fillRect(0, 0, width, height);
  }
  if (part.circle) {
    context.arc(width / 2, height / 2, (part.circle * width) / 2 + 1, 0, 2 * Math.PI);
    context.clip();
  }
  drawSmoothly(context, image, [x, y, across, down], place);
}

export function reduced(image: Image, side: number): Context {
  const context = newCanvas(...within(side, image.width, image.height));
  fill(context, image, wholePicture);
  return context;
}

/** Of at most `side` pixels each way, and no more than a bitmap has. */
async function partOf(source: Source, part: Part, side: number, isFinal = false): Promise<Context> {
  const [, , across, down] = part.window;
  const room = source.kind === "vector" ? 1e6 : 1;
  const context = newCanvas(
    ...within(
      Math.min(side, longestCanvasSide),
      room * across * source.width,
      room * down * source.height,
    ),
  );
  let image: Image;
  if (source.kind === "vector") {
    const [, , width, height] = placeOf(part, context.canvas);
    image = await pageThread().rasterise(source, part.source, width, height);
    fill(context, image, part, wholeBox);
  } else {
    const suffices = across * source.workingWidth >= (isFinal ? 0.9 : 0.25) * context.canvas.width;
    const needed =
      (context.canvas.width / across / source.width) * Math.max(source.width, source.height);
    ({ image } = await decoded(suffices ? { file: source.working } : source.original, needed));
    fill(context, image, part);
  }
  discard(image);
  return context;
}

/** Throws if the browser cannot decode it. Faces are looked for if there is a model. */
export async function openBitmap(
  name: string,
  original: Original,
  model?: FaceModel,
): Promise<Bitmap> {
  const { image, reduction } = await decoded(original, 0.75 * workingSide);
  const [width, height] = [image.width, image.height].map((side) => Math.round(side * reduction));
  const isJpeg = original.jpegSize !== undefined;
  const isSmall = Math.max(width, height) <= workingSide;
  const copy = isSmall ? image : reduced(image, workingSide).canvas;
  const glimpse = imageOf(reduced(copy, detectorSide));
  const workingWidth = copy.width;
  discard(image);
  const working =
    copy instanceof ImageBitmap
      ? original.file
      : await encoded({ canvas: copy }, isJpeg ? 0.95 : undefined);
  const faces = model
    ? await call("faces", {
        image: glimpse,
        weights: model.weights,
        manifest: JSON.parse(new TextDecoder().decode(model.manifest)),
      })
    : [];
  return { kind: "bitmap", name, original, width, height, working, workingWidth, isJpeg, faces };
}

/** The same pixels in a new file, which leaves the tags behind. */
export async function encodedAnew(file: Blob): Promise<Blob> {
  const { image } = await decoded({ file }, Infinity);
  const copy = reduced(image, longestCanvasSide);
  discard(image);
  return encoded(copy);
}

/** From the pixels at hand, unless the source has many more. */
function closerLook(source: Source, whole: Context, part: Part): Promise<Context> | Context {
  const { width, height } = whole.canvas;
  const [, , across, down] = part.window;
  const hasMore = source.kind === "vector" || source.width > width;
  if (hasMore && Math.max(across, down) < 0.7) return partOf(source, part, tracedSide);
  const context = newCanvas(across * width, down * height);
  fill(context, whole.canvas, part);
  return context;
}

function draftOf(form: Form, options: Options): Draft {
  return { options, symbols: [{ name: "picture", forms: [form] }] };
}

/** Its image moves to the page. */
export async function cut(
  source: Source,
  form: Form,
  options: Options,
  isBack: boolean,
): Promise<Cut> {
  const picture = { draft: draftOf(form, options), is_back: isBack };
  const whole = await partOf(source, wholePicture, tracedSide);
  const { part, bitmap } = await call("content", {
    ...picture,
    image: imageOf(whole),
    name: source.name,
    has_bitmaps: source.kind === "vector" ? source.hasBitmaps : null,
    faces: source.kind === "vector" ? [] : source.faces,
  });
  const isWhole = !part.circle && part.window.every((share, i) => share === wholeBox[i]);
  const kept = isWhole ? whole : await closerLook(source, whole, part);
  const shape = await call("cutout", { ...picture, image: imageOf(kept), bitmap });
  const { width, height } = kept.canvas;
  const image = reduced(kept.canvas, previewSide).canvas.transferToImageBitmap();
  discard(whole.canvas);
  discard(kept.canvas);
  const isJpeg = source.kind === "bitmap" && source.isJpeg;
  const suitsJpeg = shape.is_opaque && bitmap !== null && (isJpeg || shape.has_many_colours);
  return transfer({ ...shape, source, part, bitmap, width, height, suitsJpeg, image }, [image]);
}

/**
 * What a project stores of a picture, and the form that goes with that. A bitmap is encoded anew,
 * which leaves its tags behind. `isWhole` keeps the parts that do not print.
 */
export async function stored(
  { source, bitmap, suitsJpeg }: Pick<Cut, "source" | "bitmap" | "suitsJpeg">,
  form: Form,
  options: Options,
  isBack: boolean,
  isWhole: boolean,
): Promise<{ form: Form; file: Blob }> {
  if (source.kind === "vector" && !source.hasBitmaps && (isWhole || !(form.centre || form.zoom)))
    return {
      form,
      file: new Blob([await call("bare_svg", { svg: source.svg, name: source.name })]),
    };
  const { crop, is_round, stored: part } = present(bitmap);
  const picture = {
    draft: draftOf({ ...form, ...crop }, options),
    is_back: isBack,
    is_whole: isWhole,
  };
  const side = await call("stored_pixels", picture);
  const context = await partOf(source, isWhole ? wholePicture : part, side, true);
  // What is outside an opaque part may be clear.
  const isJpeg = suitsJpeg && (!isWhole || (source.kind === "bitmap" && source.isJpeg));
  const file = await encoded(context, isJpeg ? 0.92 : undefined);
  return { form: await call("stored_form", { ...picture, is_round, is_jpeg: isJpeg }), file };
}

/** As many pixels as print needs, where `side` is the longer one. */
export async function sharpened(source: Source, part: Part, side: number): Promise<ImageBitmap> {
  return (await partOf(source, part, side, true)).canvas.transferToImageBitmap();
}

export async function embedded(
  source: Source,
  part: Part,
  side: number,
  asJpeg: boolean,
): Promise<Embedded> {
  const context = await partOf(source, part, side, true);
  const { width, height } = context.canvas;
  if (asJpeg) {
    const jpeg = await pageThread().bytesOf(await encoded(context, 0.88));
    return { width, height, jpeg: new Uint8Array(jpeg) };
  }
  const bytes = pixelsOf(context);
  discard(context.canvas);
  const [colours, alpha] = await Promise.all(
    channelsOf(bytes).map((channel) => through(channel, new CompressionStream("deflate"))),
  );
  return { width, height, colours, alpha };
}
