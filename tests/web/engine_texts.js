// Finds every text that the page's engine could show, and runs the engine with no browser.
//
// A key is a plain string literal, and may be handed through any number of functions before it
// becomes a Message. So the search starts from all literals in the files that the engine was
// compiled from. It drops those that the linker dropped, and those whose place in the code shows
// that they are no words for the user. Each of the rest counts as a key, unless untranslated.json
// lists it. A new text therefore fails the test until somebody has decided which it is.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, relative, resolve } from "node:path";

export const root = realpathSync(resolve(import.meta.dirname, "../.."));
const build = join(root, "build/web/engine");
const engineFile = join(build, "engine.wasm");

/** The project's sources and headers that went into the engine, as the build recorded them. */
function engineSources() {
  const listing = execFileSync("ninja", ["-C", build, "-t", "deps"], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  const paths = Array.from(listing.matchAll(/^ +(.*\.[ch]pp)$/gm), ([, at]) => resolve(build, at));
  const files = paths.filter(existsSync).map((path) => relative(root, realpathSync(path)));
  const ours = [...new Set(files)].filter((file) => !/^(\.\.|build)\//.test(file)).sort();
  const built = statSync(engineFile).mtimeMs;
  const newer = ours.find((file) => statSync(join(root, file)).mtimeMs > built);
  if (newer) throw new Error(`${newer} is newer than the engine; run tools/setup --web`);
  return ours;
}

/** The engine's memory before it runs, which has every literal that some call can reach. */
function engineMemory() {
  const code = new WebAssembly.Module(readFileSync(engineFile));
  const imports = {};
  for (const { module, name } of WebAssembly.Module.imports(code))
    (imports[module] ??= {})[name] = () => 0;
  const { exports } = new WebAssembly.Instance(code, imports);
  const { buffer } = Object.values(exports).find((part) => part instanceof WebAssembly.Memory);
  const memory = Buffer.from(buffer);
  return memory.subarray(0, memory.findLastIndex((byte) => byte !== 0) + 2);
}

const string = String.raw`R"\([^]*?\)"|"(?:\\.|[^"\\])*"`;
const token = new RegExp(
  [
    String.raw`//.*|/\*[^]*?\*/|#include.*`,
    String.raw`(?<literal>(?:${string})(?:\s*(?:${string}))*)`,
    String.raw`\d[\w']*|'(?:\\.|[^'\\])+'`,
    String.raw`(?<callee>\w*)(?:<[\w:<>]*>)?(?<opening>[({[])|(?<closing>[)}\]])|\w+`,
  ].join("|"),
  "g",
);

/** The text of literals that stand side by side. A byte that is given in hexadecimal is left so. */
function textOf(literal) {
  const escapes = { n: "\n", t: "\t", r: "\r", '"': '"', "'": "'", "\\": "\\" };
  const parts = Array.from(literal.matchAll(new RegExp(string, "g")), ([part]) =>
    part.startsWith("R")
      ? part.slice(3, -2)
      : part.slice(1, -1).replace(/\\(.)/g, (all, letter) => escapes[letter] ?? all),
  );
  return parts.join("");
}

/**
 * Each literal of C++ code. `within` has an entry for each bracket around it, innermost first: the
 * name before the bracket, if any, and the bracket.
 */
export function literalsIn(code) {
  const within = [];
  const literals = [];
  for (const { groups, index, 0: all } of code.matchAll(token)) {
    if (groups.opening) within.unshift(groups.callee + groups.opening);
    if (groups.closing) within.shift();
    if (!groups.literal) continue;
    literals.push({
      text: textOf(all),
      within: [...within],
      before: code.slice(Math.max(0, index - 80), index).trimEnd(),
      after: code.slice(index + all.length, index + all.length + 80).trimStart(),
    });
  }
  return literals;
}

/** These take a name, or a piece of a file to look for. None of them takes a Message. */
const takesNames = new Set(
  `at value contains find rfind starts_with ends_with find_first_of find_first_not_of find_last_of
   find_last_not_of attribute child_named children_named is_named is_among
   starts_with_one_of option_name verb_name ask_browser take_if_given static_assert`.split(/\s+/),
);

/**
 * What these are told is never shown: the page draws only a bar for progress, and its wordings for a
 * lack of memory and for a bug leave out the details.
 */
const takesDetails = new Set(
  "require_memory fail_own_check report_progress Loop loop Effort effort".split(" "),
);

function couldBeShown({ text, within, before, after }) {
  const [bracket = ""] = within;
  const callee = bracket.slice(0, -1);
  if (!/[a-z]{2}/i.test(text) || takesNames.has(callee) || takesDetails.has(callee)) return false;
  // A name from a program or a file, such as "use_all" or ".png".
  if (/^[^\s{]*[._/<>\\=#&%\d][^\s{]+$/.test(text)) return false;
  if (/[=!]=$/.test(before) || /^([=!]=|sv\b)/.test(after) || bracket.endsWith("[")) return false;
  // A key with a value after it has a name in braces, so a single word there names a member of JSON.
  const startsPair = before.endsWith("{") && after.startsWith(",");
  return !(startsPair && /^\w+$/.test(text) && within[1] === "{" && within[2] === "object(");
}

/** The literals that the engine has and could show, each with its file. */
export function engineTexts() {
  const memory = engineMemory();
  return engineSources().flatMap((file) =>
    literalsIn(readFileSync(join(root, file), "utf8"))
      .filter((literal) => couldBeShown(literal) && memory.includes(`${literal.text}\0`))
      .map((literal) => ({ ...literal, file })),
  );
}

/**
 * Returns a function that makes one call. It takes the answers to the engine's questions, as
 * workers/engine.ts does.
 */
export async function startEngine() {
  const glue = readFileSync(join(build, "engine.js"), "utf8");
  const createModule = new Function("self", `${glue}; return Module;`)({ location: { href: "" } });
  const code = new WebAssembly.Module(readFileSync(engineFile));
  const module = await createModule({
    instantiateWasm: (imports, receive) => receive(new WebAssembly.Instance(code, imports)),
  });
  const bytesAt = (start = 0, size = 0) => Buffer.from(module.HEAPU8.slice(start, start + size));
  return (call, request, answers) => {
    const held = [];
    const hold = (bytes) => held.push(bytes) - 1;
    function withHandles(key, part) {
      return this[key] instanceof Uint8Array ? hold(this[key]) : part;
    }
    const holdJson = (value) => hold(Buffer.from(JSON.stringify(value, withHandles)));
    module.browser = {
      ask(text, length) {
        const asked = JSON.parse(bytesAt(text, length));
        const bytes = bytesAt(asked.start, asked.size);
        return holdJson(answers[asked.question]({ ...asked, bytes }));
      },
      size: (handle) => held[handle].length,
      copy: (handle, target) => module.HEAPU8.set(held[handle], target),
    };
    const text = module._fano_call(holdJson({ call, request }));
    return JSON.parse(bytesAt(text, module.HEAPU8.indexOf(0, text) - text));
  };
}
