// The licences of all that is in the page, from the files that come with each part.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const here = import.meta.dirname;

/** Those that the system's packages supply, with Debian's name for each. */
const fromTheSystem = [
  ["Andika", "fonts-sil-andika", "OFL-1.1, software.sil.org/andika"],
  ["Eigen", "libeigen3-dev", "MPL-2.0, mozilla.org/MPL/2.0; its source is at eigen.tuxfamily.org"],
  ["fmt", "libfmt-dev", "MIT, fmt.dev"],
  ["JSON for Modern C++", "nlohmann-json3-dev", "MIT, json.nlohmann.me"],
];

/** @param {string} folder */
function textIn(folder) {
  const files = readdirSync(folder).filter((name) => /^licen[cs]e/i.test(name));
  return files.map((name) => readFileSync(join(folder, name), "utf8").trim()).join("\n\n");
}

const ownLicence = textIn(join(here, "../.."));

/** @param {string} holder */
function mitLicenceOf(holder) {
  return ownLicence.replace(/^Copyright.*/m, `Copyright (c) ${holder}`);
}

/**
 * Notices that a package's licence asks for, and that its own licence file lacks.
 * @type {Record<string, string | undefined>}
 */
const lacking = {
  "@vladmandic/face-api": mitLicenceOf("2018 Vincent Mühler"),
  brotli: [
    mitLicenceOf("Devon Govett"),
    "Its decoder: Copyright 2013 Google Inc. All Rights Reserved.",
    readFileSync("/usr/share/common-licenses/Apache-2.0", "utf8"),
  ].join("\n\n"),
};

/** @param {string} path */
function ofPackage(path) {
  const folder = join(here, path);
  const { name, version, license, author } = JSON.parse(
    readFileSync(join(folder, "package.json"), "utf8"),
  );
  const text = [textIn(folder), lacking[name]].filter(Boolean).join("\n\n");
  if (!text && license !== "MIT") throw new Error(`${name} has no text of its licence.`);
  return [`${name} ${version}`, text || mitLicenceOf((author.name ?? author).split(" <")[0])];
}

/**
 * @param {string[]} bundled The paths of the sources that went into the scripts.
 * @param {string} build The folder that the page is built in.
 */
export function licences(bundled, build) {
  const packages = new Set(
    bundled.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  const emscripten = execFileSync("em-config", ["EMSCRIPTEN_ROOT"], { encoding: "utf8" }).trim();
  const parts = [
    ["fano", ownLicence],
    ["Words for emoji, from the Unicode CLDR", textIn(join(here, "../../data"))],
    ...[...packages].sort().map(ofPackage),
    [
      "The Tiny Face Detector's weights, from face-api.js",
      ofPackage("node_modules/@vladmandic/face-api")[1],
    ],
    ...["pugixml", "utf8proc"].map((name) => [name, textIn(join(build, "sources", name))]),
    ["Emscripten", textIn(emscripten)],
    ["libc++", textIn(join(emscripten, "system/lib/libcxx"))],
    ["musl", readFileSync(join(emscripten, "system/lib/libc/musl/COPYRIGHT"), "utf8")],
    ...fromTheSystem.map(([name, debian, brief]) => {
      const file = `/usr/share/doc/${debian}/copyright`;
      return [name, `${brief}\n\n${existsSync(file) ? readFileSync(file, "utf8") : ""}`];
    }),
  ];
  return parts.map(([name, text]) => `== ${name} ==\n\n${text}`).join("\n\n\n");
}
