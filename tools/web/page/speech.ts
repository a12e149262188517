// What the workers are told of the language, and of the screen that their messages will be on.
import { cached } from "../shared/helpers";
import type { Speech } from "../shared/words";
import { asset } from "./assets";
import { controlsOn } from "./labels";
import { language } from "./language";
import { job } from "./route";

const known = new Map<string, Promise<Speech>>();

/** It stays the same object for as long as the language and the screen do. */
export function speech(): Promise<Speech> {
  return cached(known, `${language.value} ${job.value}`, async () => {
    const [code, controls] = [language.value, controlsOn(job.value)];
    const json = new TextDecoder().decode(await asset(`messages-${code}`));
    const messages = JSON.parse(json) as Speech["messages"];
    return { texts: translations[code] ?? {}, messages, controls };
  });
}
