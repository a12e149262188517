// The pictures that the page has been given, by their paths, and what has been made of them.
import { signal } from "@preact/signals";

import type { BuiltIn, Form, Options } from "../../shared/calls";
import { cached, fileName, present, randomName } from "../../shared/helpers";
import {
  type Cut,
  type Original,
  previewSide,
  type Source,
  wholeBox,
  wholePicture,
} from "../../shared/pictures";
import { isRefusal, Refusal } from "../../shared/words";
import { asset } from "../assets";
import { bytesOf } from "../files";
import { language, t } from "../language";
import { bareJpeg } from "./jpeg";
import { ask, inPool } from "./pool";
import { rasterise, vectorOf } from "./vectors";
import { upright } from "./webp";

export interface PictureFile extends Original {
  /** It came with no crop of its own, as one from a project does. */
  cropsToFace: boolean;
  /** It has no tags, and so may be stored. */
  isBare?: boolean;
}

/** A picture that could never be used. */
export class BrokenPicture extends Refusal {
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

const copies = new Map<string, Promise<PictureFile>>();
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
  const path = `${randomName()}/${name}`;
  library.set(path, { file, cropsToFace });
  return path;
}

export function builtInName(name: string): string {
  return present(builtIns.get(name)).words[language.value] || name;
}

/** In memory, since a file may be moved or deleted, or its memory card taken out. */
export async function copied(name: string, given: Blob): Promise<Original & { isBare: boolean }> {
  const bytes = await bytesOf(given, name, mostMebibytes);
  const jpeg = bareJpeg(bytes);
  if (jpeg) return { file: new Blob([jpeg.bytes]), jpegSize: jpeg.size, isBare: true };
  return { file: (await upright(bytes)) ?? new Blob([bytes]), isBare: false };
}

export function copyOf(path: string): Promise<PictureFile> {
  return cached(copies, path, async () => {
    const given = present(library.get(path));
    // One from the store is copied too, since it lasts only as long as its record there.
    const own = await copied(fileName(path), given.file);
    const picture = { ...given, ...own, isBare: own.isBare || given.isBare };
    library.set(path, picture);
    return picture;
  });
}

const isSvg = (path: string): boolean => /\.svg$/i.test(path);

/** What the browser's store keeps: the whole picture, with no tags. */
export async function bareCopyOf(path: string): Promise<PictureFile> {
  const picture = await copyOf(path);
  if (picture.isBare) return picture;
  const file = isSvg(path)
    ? new Blob([
        await ask("bare_svg", { svg: withBarePhotos(await picture.file.text()), name: "" }),
      ])
    : await inPool((worker) => worker.encodedAnew(picture.file));
  return { ...picture, file, isBare: true };
}

/** A drawing may have photos in it, with their own tags. */
function withBarePhotos(svg: string): string {
  return svg.replace(/(?<=data:image\/jpe?g;base64,)[\w+/=\s]+(?=["'])/g, (coded) => {
    const bytes = Uint8Array.from(atob(coded), (letter) => letter.charCodeAt(0));
    const bare = bareJpeg(bytes)?.bytes ?? bytes;
    return btoa(Array.from(bare, (byte) => String.fromCharCode(byte)).join(""));
  });
}

/** What to throw when a picture could not be opened. The browser's own words are not shown. */
export async function brokenBy(error: unknown, path: string): Promise<BrokenPicture> {
  if (isRefusal(error)) return new BrokenPicture(path, error.message);
  const name = fileName(path);
  const start = await (await copyOf(path)).file.slice(4, 12).text();
  const message = /^ftyp(hei|hev|mif1)/.test(start)
    ? t(
        "{name} is a HEIC photo, which this browser cannot open. Export it as JPEG, or use Safari.",
        { name },
      )
    : t("{name} is damaged, or not a picture that this browser can open.", { name });
  return new BrokenPicture(path, message);
}

async function open(path: string): Promise<Source> {
  const name = fileName(path);
  if (isSvg(path)) return present(vectorOf(name, await (await copyOf(path)).file.text()));
  // The file is read only once a worker is free for it, so that the first cards do not wait for all.
  return inPool(async (worker) => {
    const { cropsToFace, file, jpegSize } = await copyOf(path);
    const model = cropsToFace
      ? { weights: await asset("face-weights"), manifest: await asset("face-manifest") }
      : undefined;
    return worker.openBitmap(name, { file, jpegSize }, model);
  });
}

async function cutBuiltIn(name: string): Promise<Cut> {
  const source = present(vectorOf(name, present(builtIns.get(name)).svg));
  const image = await rasterise(source, wholeBox, previewSide, previewSide);
  const { width, height } = source;
  const uncut = { clip: null, border: 0, border_colour: "", is_photo: false, suitsJpeg: false };
  return { source, part: wholePicture, bitmap: null, width, height, image, ...uncut };
}

async function cutPicture(form: Form, options: Options, isBack: boolean): Promise<Cut> {
  const path = present(form.picture);
  try {
    const source = await cached(sources, path, () => open(path));
    const cut = await inPool((worker) => worker.cut(source, form, options, isBack), true);
    thumbnails.value = new Map(thumbnails.value).set(path, cut);
    return cut;
  } catch (error) {
    throw thumbnails.value.has(path) ? error : await brokenBy(error, path);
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

/** The path of a picture that is known to print, and so may replace another. Throws if it cannot. */
export async function shelveIfSound(file: File, options: Options, isBack = false): Promise<string> {
  const picture = shelve(file.name, file, !isBack);
  await cutOf({ picture }, options, isBack);
  return picture;
}
