// Asks which encoding a file has, by showing it in each.
import { signal } from "@preact/signals";
import type { VNode } from "preact";

import { type Encoding, encodings, type Preview } from "../../shared/encodings";
import { language, t } from "../language";
import { Dialog } from "./controls";

const question = signal<{
  file: string;
  previews: Preview[];
  answer: (encoding?: Encoding) => void;
} | null>(null);

/** Such as "Central European (Windows-1250)". */
export function encodingName(encoding: Encoding): string {
  const groups: Record<string, string | undefined> = {
    western: t("Western European"),
    central: t("Central European"),
    cyrillic: t("Cyrillic"),
    baltic: t("Baltic"),
    unicode: "Unicode",
  };
  const users = encodings[encoding];
  const name =
    groups[users] ?? new Intl.DisplayNames(language.value, { type: "language" }).of(users) ?? users;
  return `${name[0].toUpperCase()}${name.slice(1)} (${encoding})`;
}

/** Gives nothing if the dialog is closed, or if the work that asks is cancelled. */
export function askForEncoding(
  file: string,
  previews: Preview[],
  cancelled: AbortSignal,
): Promise<Encoding | undefined> {
  question.value?.answer();
  return new Promise((resolve) => {
    const answer = (encoding?: Encoding): void => {
      if (question.value?.answer === answer) question.value = null;
      resolve(encoding);
    };
    cancelled.addEventListener("abort", () => answer());
    question.value = { file, previews, answer };
  });
}

export function EncodingDialog(): VNode | null {
  if (!question.value) return null;
  const { file, previews, answer } = question.value;
  return (
    <Dialog title={t("Which of these looks right?")} onClose={() => answer()}>
      <p>
        {t(
          "{name} does not say how its letters are stored. Choose the version in which they are all right, or save the file as “CSV UTF-8” and open it again.",
          { name: file },
        )}
      </p>
      <div class="encodings">
        {previews.map(({ encoding, lines }) => (
          <button onClick={() => answer(encoding)}>
            <b>{encodingName(encoding)}</b>
            {lines.map((line) => (
              <span dir="auto">{line}</span>
            ))}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
