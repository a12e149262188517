// What the C++ in engine/ takes, answers and asks. A draft has the shape of project.json.
import type { Mark, Outline, Page, TextStyle } from "./marks";
import type { Options } from "./options";

export type { Options };

export interface Crop {
  centre?: [number, number];
  zoom?: number;
}

/** It has one of the first three. A picture is a path, whose last part is the file's name. */
export interface Form extends Crop {
  word?: string;
  picture?: string;
  built_in?: string;
  colour?: string;
  upright?: boolean;
  /** A project has only the part that this crop gave. */
  original_centre?: [number, number];
  original_zoom?: number;
}

export interface Entry {
  name: string;
  forms: Form[];
  given_name?: Form;
  /** It is built in, and only fills the deck. */
  filler?: boolean;
}

export interface Draft {
  options: Options;
  symbols: Entry[];
  /** With none, the engine chooses a deck. */
  cards?: number[][];
  layouts?: number[];
  spare?: Entry[];
  back?: Form;
  rules?: string;
  /** The numbers of the cards to print, from 1. With none, all are. */
  only?: number[];
}

/** What is 0 or absent is left to the engine. */
export interface DeckSize {
  per_card?: number;
  cards?: number;
  symbols?: number;
  use_all?: boolean;
}

export interface Plan {
  project: Draft;
  /** A mark's picture is an index into these. The one after the last is the back. */
  forms: { form: Form; symbol: number; name: string }[];
  cards: { index: number; forms: number[] }[];
  card: Size & { edge: string };
  per_card: number;
  topped_up: number;
  next: { more: number; cards: number };
  warnings: string[];
}

export interface Placed {
  x: number;
  y: number;
  radius: number;
  outline: [number, number][];
}

export type Box = [x: number, y: number, width: number, height: number];

export interface Size {
  width: number;
  height: number;
}

export interface Pixels extends Size {
  bytes: Uint8ClampedArray;
}

/** A file, or a member of an archive. */
export interface GivenFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** The members of ReadOptions and VerifyOptions, with enumerations as their numbers. */
export type Reading = Record<string, string | number | boolean | undefined>;

export interface SetAside {
  line: number;
  text: string;
  reason: string;
}

/** The first rows of a list or table, and which of their cells were taken for symbols. */
export interface Table {
  /** A label is a start such as "Card 7:" or a bullet, which is in no column. */
  rows: { line: number; label: string; cells: string[]; is_used: boolean }[];
  columns: ("symbols" | "labels" | "unused")[];
}

/** What kept the engine from reading something. The line is 0 if it has none. */
export interface Problem {
  message: string;
  line: number;
}

export interface Report {
  name: string | null;
  format: string | null;
  valid: boolean | null;
  judged_as: string | null;
  summary: string;
  reading: string | null;
  /** Of what kept it from being read. */
  line?: number;
  faults: { message: string; line: number | null }[];
  broken_rules: { summary: string; witness: { message: string } }[];
  warnings: string[];
  set_aside: SetAside[];
  matrix?: Page | null;
}

export interface Slip {
  type: "replace" | "add" | "remove" | "drop" | "split" | "join";
  block: number;
  /** The cards that it replaces, and those that stand in their place if it alone is mended. */
  blocks: number[];
  cards: string[][];
  line: number;
  from: string;
  to: string;
}

export interface Completion {
  headline: string;
  summary: string;
  unique: boolean | null;
  missing: string[][] | null;
  common: string[][] | null;
  addable: string[][] | null;
  remarks: string[];
  explanation: string[] | null;
}

/** The cards that are left. They have a completion only if they have no slips. */
export interface TypedDeck {
  cards: string[][];
  reading: string;
  warnings: string[];
  set_aside: SetAside[];
  slips: Slip[];
  /** The cards once all slips are mended. */
  mended: string[][] | null;
  repair: string;
  is_only_repair: boolean;
  completion: Completion | null;
}

/** A cut-out: the index of its card among all that were found, and its own on that card. */
export interface CutOutPlace {
  card: number;
  place: number;
}

/**
 * With no place, the user says that this is no card of the deck. A cut-out is no longer a picture of
 * its symbol, and moves if another symbol is given.
 */
export interface Correction extends Partial<CutOutPlace> {
  card: number;
  symbol?: number;
}

export interface PhotographedCard {
  photo: number;
  verdict: "read" | "repeat" | "other-deck" | "no-card" | "unread";
  symbols: string[];
  message: string | null;
  /** In shares of the photo's size. */
  outline: [number, number][];
}

export interface PhotosResult extends Omit<Completion, "headline"> {
  sure: boolean;
  doubts: string[];
  new_symbols: string[];
  pictures: Record<string, CutOutPlace | undefined>;
  /** With the shape of the cards. */
  options: Options;
}

export interface Round {
  groups: string[][];
  resting: string[];
}

export interface Schedule {
  summary: string;
  warnings: string[];
  people: string[];
  rounds: Round[];
  /** How often each person meets each, row after row. Null if they are too many for a grid. */
  meetings: number[] | null;
}

export interface BuiltIn {
  name: string;
  /** By language; empty where the name will do. */
  words: Record<string, string>;
  svg: string;
}

/** What is kept of a picture: the window, in which the source lies on a mat. */
export interface Part {
  /** Both are in shares of the picture's size. Only the window may reach beyond it. */
  window: Box;
  source: Box;
  mat: string | null;
  /** The mat also covers what is outside a circle of this many times the window's width. */
  circle: number | null;
}

/** What the engine found in a picture that prints as pixels. */
export interface BitmapContent {
  /** For a project. */
  stored: Part;
  /** The user's, or one that the engine found safe. */
  crop: Crop;
  is_round: boolean;
}

interface Picture {
  /** Its first symbol is the picture. */
  draft: Draft;
  is_back: boolean;
}

export interface Calls {
  built_in(request: { locale: string }): { symbols: BuiltIn[]; options: Options };
  plan(request: { draft: Draft; size: DeckSize }): Plan;
  /** The symbols are null if there is a problem. */
  add_list(request: {
    draft: Draft;
    name: string;
    text: string;
    pairs: boolean;
    reading: Reading;
  }): {
    symbols: Entry[] | null;
    problem: Problem | null;
    warnings: string[];
    table: Table | null;
  };
  named_deck(request: { draft: Draft; cards: string[][] }): Draft;
  read_project(request: { name: string; members: string[]; text: string }): Draft;
  /** Each member is text for project.json, and otherwise a picture's path. */
  write_project(request: { project: Draft }): Record<string, string>;

  /** `has_bitmaps` is null for a picture that is no vector drawing. */
  content(
    request: Picture & { image: Pixels; name: string; has_bitmaps: boolean | null; faces: Box[] },
  ): { part: Part; bitmap: BitmapContent | null };
  cutout(
    request: Picture & { image: Pixels; bitmap: BitmapContent | null },
  ): Outline & Record<"is_photo" | "is_opaque" | "has_many_colours", boolean>;
  faces(request: { image: Pixels; weights: Uint8Array; manifest: unknown }): Box[];
  stored_pixels(request: Picture & { is_whole: boolean }): number;
  stored_form(request: Picture & { is_whole: boolean; is_round: boolean; is_jpeg: boolean }): Form;
  bare_svg(request: { svg: string; name: string }): string;
  resolution_chunk(request: { dpi: number }): { at: number; bytes: number[] };

  open(request: { project: Draft }): null;
  lay_out(request: { card: number; layout: number }): { placed: Placed[]; marks: Mark[] };
  back(request: null): Mark[];
  pages(request: { cards: Placed[][]; extension: "pdf" | "png" }): {
    pages: Page[];
    box: Page[];
    report: { warnings: string[] };
  };
  test_pages(request: { draft: Draft }): Page[];

  add_photo(request: { path: string; image: Pixels }): number;
  /** Each of the paths must have been added, or have been among those of the last call. */
  read_photos(request: { paths: string[]; corrections: Correction[] }): {
    cards: PhotographedCard[];
    /** Null if no card could be read. */
    result: PhotosResult | null;
  };
  /** It hands over their pictures in turn, through `take_pixels`. */
  cut_outs(request: CutOutPlace[]): null;

  text_of(request: { file: GivenFile; reading: Reading }): {
    text: string;
    is_sheet: boolean;
    warnings: string[];
  };
  cards_of(request: { file: GivenFile; reading: Reading }): string[][];
  cards_as_text(request: { cards: string[][] }): string;
  check(request: { file: GivenFile; reading: Reading }): {
    counts: { valid: number; invalid: number; unread: number };
    reports: Report[];
    table: Table | null;
  };
  lost_cards(request: { file: GivenFile; reading: Reading }): {
    table: Table | null;
    problem: Problem | null;
    deck: TypedDeck | null;
  };

  /** The text is a list of names, or a number of people. A wish is names with commas between. */
  groups(request: {
    name: string;
    text: string;
    size: number;
    rounds?: number;
    sit_out: boolean;
    apart: string[];
    together: string[];
    seed: number;
  }): { problem: Problem | null; schedule: Schedule | null };
  group_pages(
    request: Pick<Schedule, "people" | "rounds"> & Pick<Options, "paper" | "language">,
  ): Page[];
}

export type Request<Name extends keyof Calls> = Parameters<Calls[Name]>[0];
export type Answer<Name extends keyof Calls> = ReturnType<Calls[Name]>;

export interface Failure {
  error: string;
}

/** What the engine may ask during a call. */
export interface Questions {
  translate(question: { key: string }): string;
  option(question: { member: string; value: string }): string;
  measure(question: { text: string; style: TextStyle }): {
    ink: Box;
    height: number;
    lacks_glyphs: boolean;
    has_emoji: boolean;
  };
  picture(question: { index: number }): Size & { is_photo: boolean };
  paint(question: { marks: Mark[]; side: number }): Uint8ClampedArray;
  members(question: { bytes: Uint8Array }): { members: GivenFile[] } | Failure;
  text(question: {
    bytes: Uint8Array;
    encoding: string;
  }): { bytes: Uint8Array; is_whole: boolean } | Failure;
  take_pixels(question: { bytes: Uint8Array; width: number }): null;
  progress(question: { done: number }): null;
}
