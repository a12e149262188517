// Who is to be put into groups, and the rounds that follow from that.
import { signal } from "@preact/signals";

import type { Answer, Schedule } from "../../shared/calls";
import { downloadPages } from "../deck/outputs";
import { textIn, withFilesWorker } from "../files";
import { History } from "../history";
import { language, t } from "../language";
import { usualOptions } from "../make/state";
import { notices, tell } from "../notices";
import { job } from "../route";
import { onEachQuestion, Task } from "../task";

export interface Gathering {
  /** Their names, or just how many they are. */
  text: string;
  size: number;
  /** With 0, there are as many as can be made with no repeat. */
  rounds: number;
  sitOut: boolean;
  /** Each line is one wish. */
  apart: string;
  together: string;
  seed: number;
  paper?: string;
}

export const nobody: Gathering = {
  text: "",
  size: 4,
  rounds: 0,
  sitOut: false,
  apart: "",
  together: "",
  seed: 0,
};

export const grouping = new History(nobody);
export const { state: gathering, update: regroup } = grouping;
export const taking = new Task();
export const mixing = new Task();
export const printing = new Task();
export const answer = signal<Answer<"groups"> | null>(null);

export function paper(): string {
  return gathering.value.paper ?? usualOptions.paper;
}

export function takeNames(files: File[]): void {
  const [file] = files;
  const { name } = file;
  notices.value = [];
  void taking.run(t("Reading…"), async (watch) => {
    if (files.length > 1) tell(t("Only the first file was opened: {name}", { name }));
    const { text, warnings } = await textIn(file, {}, watch);
    for (const warning of warnings) tell(warning);
    const loss = gathering.value.text && t("{name} was opened in place of your list.", { name });
    regroup({ text }, loss);
  });
}

export function mix(): void {
  const { text, size, rounds, sitOut, apart, together, seed } = gathering.value;
  answer.value = null;
  taking.reset();
  printing.reset();
  if (!text.trim()) {
    mixing.reset();
    return;
  }
  const wishesIn = (lines: string): string[] => lines.split("\n").filter((line) => line.trim());
  const request = {
    name: t("your list"),
    text: `${text.trimEnd()}\n`,
    size,
    rounds: rounds || undefined,
    sit_out: sitOut,
    apart: wishesIn(apart),
    together: wishesIn(together),
    seed,
  };
  void mixing.run(t("Making the groups…"), async (watch) => {
    // The next key may be on its way.
    await new Promise((resume) => setTimeout(resume, 300));
    const found = await withFilesWorker(watch, (worker) => worker.groups(request));
    if (!watch.signal.aborted) answer.value = found;
  });
}

export function print({ people, rounds }: Schedule): void {
  const request = { people, rounds, paper: paper(), language: language.value };
  void printing.run(t("Writing the file…"), async (watch) => {
    const pages = await withFilesWorker(watch, (worker) => worker.groupPages(request));
    await downloadPages(pages, "groups.pdf", watch);
  });
}

export function followGroups(): void {
  // The search is long, so it waits until its screen is shown, and the paper is no part of it.
  let last = "";
  onEachQuestion(() => {
    if (job.value === "groups")
      last = JSON.stringify([{ ...gathering.value, paper: undefined }, language.value]);
    return last;
  }, mix);
}
