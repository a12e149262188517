import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

/** All that the page's source has translated. */
export function englishTexts() {
  const code = ["page", "workers"].flatMap((part) => {
    const folder = resolve(import.meta.dirname, "../../tools/web", part);
    const names = readdirSync(folder, { recursive: true }).filter((name) => /\.tsx?$/.test(name));
    return names.sort().map((name) => readFileSync(join(folder, name), "utf8"));
  });
  return [
    ...new Set(
      Array.from(code.join().matchAll(/\bt\(\s*("[^"]*")/g), (call) => JSON.parse(call[1])),
    ),
  ];
}
