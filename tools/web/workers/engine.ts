// Calls the WebAssembly, and answers its questions.
import createModule, { type EngineModule } from "engine-glue";

import type { Answer, Calls, Questions, Request } from "../shared/calls";
import { present } from "../shared/helpers";
import { type Fonts, loadFonts, measure } from "../shared/text";
import { Refusal } from "../shared/words";
import { option, translate } from "./speech";

export interface EngineParts {
  code: WebAssembly.Module;
  fonts: Fonts;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Bytes wait here until the engine fetches them. */
const held = new Map<number, Uint8Array | Uint8ClampedArray>();
let lastHandle = 0;

let parts: Promise<EngineParts> | undefined;
let instance: Promise<EngineModule> | undefined;

function hold(bytes: Uint8Array | Uint8ClampedArray): number {
  held.set(++lastHandle, bytes);
  return lastHandle;
}

function holdJson(value: unknown): number {
  const json = JSON.stringify(value, (_, part: unknown) => {
    if (part instanceof Uint8Array || part instanceof Uint8ClampedArray) return hold(part);
    return typeof part === "string" ? part.toWellFormed() : part;
  });
  return hold(encoder.encode(json));
}

function browserFor(module: EngineModule, questions: Partial<Questions>): EngineModule["browser"] {
  const bytesAt = (start: number, size: number): Uint8Array =>
    module.HEAPU8.subarray(start, start + size);
  return {
    ask(text, length) {
      const asked = JSON.parse(decoder.decode(bytesAt(text, length))) as {
        question: keyof Questions;
        start?: number;
        size?: number;
      };
      const answer = present({ option, translate, measure, ...questions }[asked.question]);
      const bytes = bytesAt(asked.start ?? 0, asked.size ?? 0);
      return holdJson(answer({ ...asked, bytes } as never));
    },
    size: (handle) => present(held.get(handle)).length,
    copy(handle, target) {
      module.HEAPU8.set(present(held.get(handle)), target);
      held.delete(handle);
    },
  };
}

async function instantiate(): Promise<EngineModule> {
  const { code } = await present(parts);
  return createModule({
    instantiateWasm(imports, receive) {
      void WebAssembly.instantiate(code, imports).then(receive);
    },
  });
}

export function start(given: EngineParts): void {
  parts = loadFonts(given.fonts, self.fonts).then(() => given);
  instance = instantiate();
}

export async function call<Name extends keyof Calls>(
  name: Name,
  request: Request<Name>,
  questions: Partial<Questions> = {},
): Promise<Answer<Name>> {
  const module = await present(instance);
  module.browser = browserFor(module, questions);
  let text: number;
  try {
    text = module._fano_call(holdJson({ call: name, request }));
  } catch (error) {
    // It was stopped half way, so its memory is not to be trusted.
    instance = instantiate();
    throw error;
  } finally {
    held.clear();
  }
  const json = decoder.decode(module.HEAPU8.subarray(text, module.HEAPU8.indexOf(0, text)));
  const reply = JSON.parse(json) as { answer: Answer<Name> } | { error: string };
  if ("error" in reply) throw new Refusal(reply.error);
  return reply.answer;
}
