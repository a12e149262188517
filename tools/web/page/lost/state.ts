// What the user has told of the cards that are left. The files beside this one work out the rest.
import type { Correction, Options, Reading } from "../../shared/calls";
import type { Work } from "../deck/work";
import { History } from "../history";

export interface Lost {
  way: "photographed" | "typed" | "clicked";
  photos?: { picture: string }[];
  corrections?: Correction[];
  text: string;
  reading: Reading;
  /** What the page itself last wrote as the text. About that, nothing need be guessed. */
  written?: string;
  pictures: { name: string; picture: string }[];
  /** How the missing cards of a typed or photographed deck are printed. */
  look?: Partial<Options>;
  layouts?: number[];
  /** The project that was opened here. With none, the deck that is being made is clicked. */
  project?: Work & { name: string };
  /** The cards that were clicked, each as cardKey() has it, and the id of their deck. */
  found: string[];
  foundIn?: string;
}

export const nothingLost: Lost = {
  way: "photographed",
  text: "",
  reading: {},
  pictures: [],
  found: [],
};

export const losing = new History(nothingLost);
export const { state: lost, update } = losing;
