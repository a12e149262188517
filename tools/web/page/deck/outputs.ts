// The files that a deck becomes.
import { transfer } from "comlink";

import type { Form, Options } from "../../shared/calls";
import { fileName, present } from "../../shared/helpers";
import { type Cutout, largestScales, type Page } from "../../shared/marks";
import type { Cut } from "../../shared/pictures";
import type { PdfWorker, Printable } from "../../workers/pdf.worker";
import { engineParts, withWorker } from "../assets";
import { download, withFilesWorker } from "../files";
import { t } from "../language";
import { tell } from "../notices";
import type { Watch } from "../task";
import { cutOf } from "./library";
import { ask, inPool, inTurn } from "./pool";
import type { Printing } from "./printing";
import { withPictures } from "./work";

export type Output = (printing: Printing, watch: Watch) => Promise<void>;

function nameFor({ options, plan }: Printing): string {
  const title = options.title.replace(/\\n|[^\p{L}\p{M}\p{N}]+/gu, " ").trim();
  return (title || "deck") + (plan.project.only?.length ? "-part" : "");
}

function withImage<Image>(cut: Cut, image: Image): Cutout & { image: Image } {
  const { width, height, clip, border, borderColour } = cut;
  return { width, height, clip, border, borderColour, image };
}

async function zipped(files: [string, Blob][], name: string, watch: Watch): Promise<void> {
  watch.report(t("Writing the file…"));
  const members = await Promise.all(
    files.map(async ([name, file]) => ({ name, bytes: new Uint8Array(await file.arrayBuffer()) })),
  );
  const buffers = members.map(({ bytes }) => bytes.buffer);
  download(await withFilesWorker(watch, (worker) => worker.zip(transfer(members, buffers))), name);
}

export const pdf: Output = (printing, watch) =>
  withWorker<PdfWorker, undefined>("pdf", watch.signal, async (writer) => {
    const started = writer.start((await engineParts()).fonts);
    const { pages, box, cuts, sides } = await printing.sheets("pdf", watch);
    const printable = async (
      { source, part, bitmap, suitsJpeg }: Cut,
      side: number,
    ): Promise<Printable> =>
      source.kind === "vector" && !bitmap && source.isPlain && (await writer.canDraw(source))
        ? { vector: source, box: part.window }
        : inPool<Printable>((worker) => worker.embedded(source, part, side, suitsJpeg));
    const pictures = new Map(
      await inTurn([...sides], watch, t("Preparing the pictures…"), async ([index, side]) => {
        const cut = present(cuts.get(index));
        return [index, withImage(cut, await printable(cut, side))] as const;
      }),
    );
    watch.report(t("Writing the file…"));
    await started;
    const name = nameFor(printing);
    const file = await writer.write(pages, pictures);
    if (box.length === 0) download(file, `${name}.pdf`);
    else
      await zipped(
        [
          [`${name}.pdf`, file],
          [`${name}-box.pdf`, await writer.write(box, pictures)],
        ],
        `${name}.zip`,
        watch,
      );
  });

export const testPage: Output = ({ plan }, watch) =>
  withWorker<PdfWorker, undefined>("pdf", watch.signal, async (writer) => {
    await writer.start((await engineParts()).fonts);
    const pages = await ask("test_pages", { draft: plan.project });
    download(await writer.write(pages, new Map()), "test-page.pdf");
  });

/** The bleed of PNG files: the user's, or what print shops usually ask for. */
export function pngBleed({ bleed, pixels_wide, pixels_high }: Options): number {
  const usualMillimetres = 3;
  return bleed > 0 || pixels_wide > 0 || pixels_high > 0 ? bleed : usualMillimetres;
}

export const pngFiles: Output = async (printing, watch) => {
  const forShop = printing.withBleed(pngBleed(printing.options));
  const { pages, cuts, sides, warnings } = await forShop.sheets("png", watch);
  for (const warning of warnings) tell(warning);
  const pictures = new Map(
    await inTurn([...sides], watch, t("Preparing the pictures…"), async ([index, side]) => {
      const cut = present(cuts.get(index));
      const image = await inPool((worker) => worker.sharpened(cut.source, cut.part, side));
      return [index, withImage(cut, image)] as const;
    }),
  );
  const fileOf = async (page: Page): Promise<[string, Blob]> => {
    const used = largestScales(page.marks);
    const its = new Map([...pictures].filter(([index]) => used.has(index)));
    return [
      `card-${page.tag}.png`,
      await inPool((worker) => worker.png(page, its, printing.options.dpi)),
    ];
  };
  const files = await inTurn(pages, watch, t("Drawing the cards…"), fileOf);
  for (const { image } of pictures.values()) image.close();
  await zipped(files, `${nameFor(printing)}-png.zip`, watch);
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
    const members = Object.entries(await ask("write_project", { project }));
    await zipped(
      members.map(([name, content]) => [
        name,
        name === "project.json" ? new Blob([content]) : present(files.get(content)),
      ]),
      `${nameFor(printing)}.fano`,
      watch,
    );
  };
}

export const cardList: Output = async (printing) => {
  const { cards = [], symbols } = printing.plan.project;
  const named = cards.map((card) => card.map((symbol) => symbols[symbol].name));
  download(new Blob([await ask("cards_as_text", { cards: named })]), `${nameFor(printing)}.txt`);
};
