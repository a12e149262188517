// The files that a deck becomes.
import { transfer } from "comlink";

import type { Form, Options } from "../../shared/calls";
import { fileName, present } from "../../shared/helpers";
import { largestScales, type Page, type Pictures } from "../../shared/marks";
import type { Cut } from "../../shared/pictures";
import type { PdfWorker, Printable } from "../../workers/pdf.worker";
import { engineParts, withWorker } from "../assets";
import { download, withFilesWorker } from "../files";
import { t } from "../language";
import { tell } from "../notices";
import type { Watch } from "../task";
import { cutOf } from "./library";
import { ask, inPool, inTurn } from "./pool";
import type { Printing, Sheets } from "./printing";
import { withPictures } from "./work";

export type Output = (printing: Printing, watch: Watch) => Promise<void>;

function nameFor({ options, plan }: Printing): string {
  const title = options.title.replace(/\\n|[^\p{L}\p{M}\p{N}]+/gu, " ").trim();
  return (title || "deck") + (plan.project.only?.length ? "-part" : "");
}

/** The pictures of the sheets, each with the image that `imageOf` makes of it for print. */
async function prepared<Image>(
  { cuts, sides }: Sheets,
  watch: Watch,
  imageOf: (cut: Cut, side: number) => Promise<Image>,
): Promise<Pictures<Image>> {
  const all = await inTurn(
    [...sides],
    watch,
    t("Preparing the pictures…"),
    async ([index, side]) => {
      const cut = present(cuts.get(index));
      const { width, height, clip, border, border_colour } = cut;
      const image = await imageOf(cut, side);
      return [index, { width, height, clip, border, border_colour, image }] as const;
    },
  );
  return new Map(all);
}

async function zipped(files: Record<string, Blob>, name: string, watch: Watch): Promise<void> {
  watch.report(t("Writing the file…"));
  const members = await Promise.all(
    Object.entries(files).map(async ([name, file]) => ({
      name,
      bytes: new Uint8Array(await file.arrayBuffer()),
    })),
  );
  const buffers = members.map(({ bytes }) => bytes.buffer);
  download(await withFilesWorker(watch, (worker) => worker.zip(transfer(members, buffers))), name);
}

export const pdf: Output = (printing, watch) =>
  withWorker<PdfWorker, undefined>("pdf", watch.signal, async (writer) => {
    const started = writer.start((await engineParts()).fonts);
    const sheets = await printing.sheets("pdf", watch);
    const pictures = await prepared<Printable>(sheets, watch, async (cut, side) => {
      const { source, part, bitmap, suitsJpeg } = cut;
      if (source.kind === "vector" && !bitmap && source.isPlain && (await writer.canDraw(source)))
        return { vector: source, box: part.window };
      return inPool<Printable>((worker) => worker.embedded(source, part, side, suitsJpeg));
    });
    watch.report(t("Writing the file…"));
    await started;
    const name = nameFor(printing);
    const cards = await writer.write(sheets.pages, pictures);
    const box = sheets.box.length > 0 && (await writer.write(sheets.box, pictures));
    if (!box) download(cards, `${name}.pdf`);
    else await zipped({ [`${name}.pdf`]: cards, [`${name}-box.pdf`]: box }, `${name}.zip`, watch);
  });

/** Gives the user a PDF of pages that have no pictures. */
export function downloadPages(pages: Page[], name: string, { signal }: Watch): Promise<void> {
  return withWorker<PdfWorker, undefined>("pdf", signal, async (writer) => {
    await writer.start((await engineParts()).fonts);
    download(await writer.write(pages, new Map()), name);
  });
}

export const testPage: Output = async ({ plan }, watch) =>
  downloadPages(await ask("test_pages", { draft: plan.project }), "test-page.pdf", watch);

/** The bleed of PNG files: the user's, or what print shops usually ask for. */
export function pngBleed({ bleed, pixels_wide, pixels_high }: Options): number {
  const usualMillimetres = 3;
  return bleed > 0 || pixels_wide > 0 || pixels_high > 0 ? bleed : usualMillimetres;
}

export const pngFiles: Output = async (printing, watch) => {
  const forShop = printing.withBleed(pngBleed(printing.options));
  const sheets = await forShop.sheets("png", watch);
  for (const warning of sheets.warnings) tell(warning);
  const pictures = await prepared(sheets, watch, ({ source, part }, side) =>
    inPool((worker) => worker.sharpened(source, part, side)),
  );
  const fileOf = async (page: Page): Promise<[string, Blob]> => {
    const used = largestScales(page.marks);
    const its = new Map([...pictures].filter(([index]) => used.has(index)));
    const file = await inPool((worker) => worker.png(page, its, printing.options.dpi));
    return [`card-${page.tag}.png`, file];
  };
  const files = await inTurn(sheets.pages, watch, t("Drawing the cards…"), fileOf);
  for (const { image } of pictures.values()) image.close();
  await zipped(Object.fromEntries(files), `${nameFor(printing)}-png.zip`, watch);
};

/** With `isWhole`, it also holds the parts of pictures that do not print. */
export function projectFile(isWhole: boolean): Output {
  return async (printing, watch) => {
    const { options, symbols, spare = [], back } = printing.plan.project;
    const forms = [...symbols, ...spare].flatMap((entry) => entry.forms).concat(back ?? []);
    const kept = new Map<string, Form>();
    const files = new Map<string, Blob>();
    await inTurn(
      forms.filter((form) => form.picture),
      watch,
      t("Preparing the pictures…"),
      async (form) => {
        const { source, bitmap, suitsJpeg } = await cutOf(form, options, form === back);
        const stored = await inPool((worker) =>
          worker.stored({ source, bitmap, suitsJpeg }, form, options, form === back, isWhole),
        );
        const picture = `${files.size}/${fileName(present(stored.form.picture))}`;
        kept.set(JSON.stringify(form), { ...stored.form, picture });
        files.set(picture, stored.file);
      },
    );
    const project = withPictures(printing.plan.project, (form) =>
      present(kept.get(JSON.stringify(form))),
    );
    const members: Record<string, Blob> = {};
    for (const [name, content] of Object.entries(await ask("write_project", { project })))
      members[name] = name === "project.json" ? new Blob([content]) : present(files.get(content));
    await zipped(members, `${nameFor(printing)}.fano`, watch);
  };
}

export const cardList: Output = async (printing) => {
  const { cards = [], symbols } = printing.plan.project;
  const named = cards.map((card) => card.map((symbol) => symbols[symbol].name));
  download(new Blob([await ask("cards_as_text", { cards: named })]), `${nameFor(printing)}.txt`);
};
