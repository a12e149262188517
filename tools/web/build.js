// node build.js FOLDER: packs the page, and the engine in FOLDER/engine, into FOLDER/fano.html.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

import { licences } from "./licences.js";

const mostBytes = 8e6;
const here = import.meta.dirname;
const folder = resolve(process.argv[2]);
const faceModel = join(here, "node_modules/@vladmandic/face-api/model/tiny_face_detector_model");

/** @param {string} style */
function andika(style) {
  const pattern = `Andika:style=${style}`;
  const [file] = execFileSync("fc-list", ["--format=%{file}\n", pattern], {
    encoding: "utf8",
  }).split("\n");
  if (!file) throw new Error("The page needs the font Andika (Debian: fonts-sil-andika).");
  return readFileSync(file);
}

/**
 * @param {string} path A folder with a file for each language.
 * @returns {Record<string, Record<string, string>>}
 */
function textsIn(path) {
  const names = readdirSync(join(here, path)).filter((name) => name.endsWith(".json"));
  return Object.fromEntries(
    names.map((name) => [
      basename(name, ".json"),
      JSON.parse(readFileSync(join(here, path, name), "utf8")),
    ]),
  );
}

const translations = textsIn("languages");
// A message of the engine's may have another wording on the page, which is what gets translated.
const { en: wordings, ...translatedWordings } = textsIn("languages/messages");
const messages = Object.entries({ en: {}, ...translatedWordings }).map(([code, texts]) => {
  /** @type {Record<string, string>} */
  const patterns = { ...texts };
  const translated = { ...patterns };
  for (const [key, wording] of Object.entries(wordings))
    patterns[key] = translated[wording] ?? wording;
  return [`messages-${code}`, JSON.stringify(patterns)];
});
const tooOld =
  "This page cannot start in this browser. It needs Chrome or Edge 111, Firefox 125 or Safari 16.4, or a later one.";
const tooOldTexts = Object.entries(translations).map(([code, texts]) => [code, texts[tooOld]]);
const tooOldScript = buildSync({
  entryPoints: [join(here, "page/too_old.ts")],
  define: { tooOldTexts: JSON.stringify({ en: tooOld, ...Object.fromEntries(tooOldTexts) }) },
  target: "es2015",
  bundle: true,
  minify: true,
  charset: "utf8",
  write: false,
}).outputFiles[0].text;
const workers = ["cards", "files", "pdf"];
const { outputFiles, metafile } = buildSync({
  absWorkingDir: here,
  entryPoints: {
    page: "page/main.tsx",
    ...Object.fromEntries(workers.map((name) => [name, `workers/${name}.worker.ts`])),
  },
  alias: { "engine-glue": join(folder, "engine/engine.js") },
  // Some libraries look for files beside themselves, which a worker made from a blob cannot do.
  define: { translations: JSON.stringify(translations), "import.meta.url": '"file:///"' },
  loader: { ".svg": "dataurl" },
  target: ["chrome111", "firefox125", "safari16.4"],
  bundle: true,
  minify: true,
  charset: "utf8",
  legalComments: "none",
  metafile: true,
  write: false,
  outdir: folder,
});
const bundles = Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path), text]));

const assets = {
  ...Object.fromEntries(workers.map((name) => [name, bundles[`${name}.js`]])),
  ...Object.fromEntries(messages),
  engine: readFileSync(join(folder, "engine/engine.wasm")),
  regular: andika("Regular"),
  bold: andika("Bold"),
  "face-weights": readFileSync(`${faceModel}.bin`),
  "face-manifest": readFileSync(`${faceModel}-weights_manifest.json`),
  licences: licences(Object.keys(metafile.inputs), folder),
};
const scripts = [bundles["page.js"], tooOldScript];
const hashes = scripts.map((script) => createHash("sha256").update(script).digest("base64"));
/** @type {Record<string, string>} */
const slots = {
  // The browser itself keeps the page from reaching any server.
  policy: [
    "default-src 'none'",
    `script-src ${hashes.map((hash) => `'sha256-${hash}'`).join(" ")} 'wasm-unsafe-eval'`,
    "style-src 'unsafe-inline'",
    "worker-src blob:",
    "img-src blob: data:",
    "form-action 'none'",
    "base-uri 'none'",
  ].join("; "),
  icon: `data:image/svg+xml;base64,${readFileSync(join(here, "page/emblem.svg"), "base64")}`,
  style: `<style>${bundles["page.css"]}</style>`,
  scripts: [
    ...Object.entries(assets).map(([name, content]) => {
      const packed = gzipSync(content, { level: 9 }).toString("base64");
      return `<script type="application/gzip" id="asset-${name}">${packed}</script>`;
    }),
    ...scripts.map((script) => `<script>${script}</script>`),
  ].join("\n"),
};
const html = Buffer.from(
  readFileSync(join(here, "page/index.html"), "utf8").replace(
    /\{\{(\w+)\}\}/g,
    (_, name) => slots[name],
  ),
);
if (html.length > mostBytes)
  throw new Error(`The page has ${html.length} bytes, past its limit of ${mostBytes}.`);
const page = join(folder, "fano.html");
writeFileSync(`${page}.new`, html);
renameSync(`${page}.new`, page);
console.error(`Built ${page}, ${(html.length / 1e6).toFixed(1)} MB.`);
