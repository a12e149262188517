// The page's own words. The English text is the key into languages/*.json.
import { signal } from "@preact/signals";

import { filled, isRefusal, type Values } from "../shared/words";

export const languageNames: Record<string, string> = {
  en: "English",
  de: "Deutsch",
  es: "Español",
  fr: "Français",
  id: "Bahasa Indonesia",
  it: "Italiano",
  nl: "Nederlands",
  pt: "Português",
};

export const language = signal(
  navigator.languages.map((tag) => tag.split("-")[0]).find((code) => code in languageNames) ?? "en",
);

export function t(english: string, values: Values = {}): string {
  return filled(translations[language.value]?.[english] ?? english, values);
}

/** The browser's own words are in English and for programmers, so they go to its console. */
export function messageOf(error: unknown): string {
  if (isRefusal(error)) return error.message;
  console.error(error);
  return t("That did not work in this browser. Your work is unchanged, so you can try again.");
}

export function listed(names: string[], most = 12): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ", …" : "");
}
