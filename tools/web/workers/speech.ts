// The language in which this worker speaks. The page sets it before it asks for anything.
import type { Questions } from "../shared/calls";
import { filled, type Speech, type Values } from "../shared/words";

let speech: Speech = { texts: {}, messages: {}, controls: {} };

export function speak(given: Speech): void {
  speech = given;
}

export function t(english: string, values: Values = {}): string {
  return filled(speech.texts[english] ?? english, values);
}

export const translate: Questions["translate"] = ({ key }) => speech.messages[key] ?? key;

/** Empty if the screen has no such control. The engine then leaves out its advice to use it. */
export const option: Questions["option"] = ({ member, value }) => {
  const name = speech.controls[member];
  const choice = speech.controls[`${member}=${value}`] ?? (/^\d/.test(value) ? value : "");
  if (!name) return "";
  return choice ? t("“{name}: {choice}”", { name, choice }) : t("“{name}”", { name });
};
