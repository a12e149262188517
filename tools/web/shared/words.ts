// Sentences in the user's language, for the page and for its workers.

export type Values = Record<string, string | number>;

/** Fills in each {name}. A text that depends on {n} has its singular before a "|". */
export function filled(text: string, values: Values): string {
  const forms = text.split("|");
  const form = values.n === 1 ? forms[0] : forms[forms.length - 1];
  return form.replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
}

/** What a worker needs in order to speak as the page does. */
export interface Speech {
  /** The page's own texts, by their English. */
  texts: Record<string, string | undefined>;
  /** The patterns for the engine's messages, by their keys. */
  messages: Record<string, string | undefined>;
  /** The names of the screen's controls, and under "option=value" those of their choices. */
  controls: Record<string, string | undefined>;
}

/**
 * An error whose message was written for the user, in their language. Any other error comes from
 * the browser or a library, and its words are never shown.
 */
export class Refusal extends Error {
  override name = "Refusal";
}

/** Only an error's name survives the way from a worker. */
export function isRefusal(error: unknown): error is Error {
  return error instanceof Error && error.name === "Refusal";
}
