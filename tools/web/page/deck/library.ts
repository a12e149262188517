// The pictures that the page has been given, by their paths, and what has been made of them.
import { signal } from "@preact/signals";

import type { BuiltIn, Form, Options } from "../../shared/calls";
import { fileName, messageOf, present } from "../../shared/helpers";
import { type Cut, previewSide, type Source, wholeBox, wholePicture } from "../../shared/pictures";
import { asset } from "../assets";
import { language, t } from "../language";
import { inPool } from "./pool";
import { rasterise, vectorOf } from "./vectors";

export interface PictureFile {
  file: Blob;
  /** It came with no crop of its own, as one from a project does. */
  cropsToFace: boolean;
}

/** A picture that could never be used. */
export class BrokenPicture extends Error {
  constructor(
    readonly path: string,
    message: string,
  ) {
    super(message);
  }
}

const mostMebibytes = 256;

export const library = new Map<string, PictureFile>();
export const builtIns = new Map<string, BuiltIn>();
/** The latest of each picture. */
export const thumbnails = signal<ReadonlyMap<string, Cut>>(new Map());

const sources = new Map<string, Promise<Source>>();
const cuts = new Map<string, { key: string; cut: Promise<Cut> }>();

export function isPicture({ name, type }: File): boolean {
  return (
    type.startsWith("image/") ||
    /\.(jpe?g|jpe|jfif|png|svg|webp|gif|bmp|tiff?|hei[cf]|avif)$/i.test(name)
  );
}

/** Returns its path. */
export function shelve(name: string, file: Blob, cropsToFace: boolean): string {
  const path = `${crypto.getRandomValues(new Uint32Array(2)).join("-")}/${name}`;
  library.set(path, { file, cropsToFace });
  return path;
}

export function builtInName(name: string): string {
  return present(builtIns.get(name)).words[language.value] || name;
}

async function open(path: string): Promise<Source> {
  const { file: given, cropsToFace } = present(library.get(path));
  const name = fileName(path);
  if (given.size > mostMebibytes * 2 ** 20)
    throw new Error(t("{name} is larger than {limit} MB.", { name, limit: mostMebibytes }));
  // A copy, since the file may be moved or its memory card taken out.
  const file = await new Response(given).blob();
  library.set(path, { file, cropsToFace });
  const model = cropsToFace
    ? { weights: await asset("face-weights"), manifest: await asset("face-manifest") }
    : undefined;
  const source = /\.svg$/i.test(name)
    ? vectorOf(name, await file.text())
    : await inPool((worker) => worker.openBitmap(name, file, model));
  if (source) return source;
  throw new Error(
    /^ftyp(hei|hev|mif1)/.test(await file.slice(4, 12).text())
      ? t(
          "{name} is a HEIC photo, which this browser cannot open. Export it as JPEG, or use Safari.",
          { name },
        )
      : t("{name} is damaged, or not a picture that this browser can open.", { name }),
  );
}

function sourceOf(path: string): Promise<Source> {
  if (!sources.has(path)) sources.set(path, open(path));
  return present(sources.get(path));
}

async function cutBuiltIn(name: string): Promise<Cut> {
  const source = present(vectorOf(name, present(builtIns.get(name)).svg));
  const image = await rasterise(source, wholeBox, previewSide, previewSide);
  const { width, height } = source;
  const uncut = { clip: null, border: 0, borderColour: "", isPhoto: false, suitsJpeg: false };
  return { source, part: wholePicture, bitmap: null, width, height, image, ...uncut };
}

async function cutPicture(form: Form, options: Options, isBack: boolean): Promise<Cut> {
  const path = present(form.picture);
  try {
    const source = await sourceOf(path);
    const cut = await inPool((worker) => worker.cut(source, form, options, isBack), true);
    thumbnails.value = new Map(thumbnails.value).set(path, cut);
    return cut;
  } catch (error) {
    throw thumbnails.value.has(path) ? error : new BrokenPicture(path, messageOf(error));
  }
}

/** Of a picture or a built-in symbol. */
export function cutOf(form: Form, options: Options, isBack = false): Promise<Cut> {
  const name = (form.built_in ?? present(form.picture)) + (isBack ? "/back" : "");
  const { shape, width, height, photo_frame, keep_white } = options;
  const frame = isBack ? [shape, width, height] : [photo_frame, keep_white];
  const key = form.built_in ? "" : JSON.stringify([form.centre, form.zoom, frame]);
  if (cuts.get(name)?.key !== key)
    cuts.set(name, {
      key,
      cut: form.built_in ? cutBuiltIn(name) : cutPicture(form, options, isBack),
    });
  return present(cuts.get(name)).cut;
}
