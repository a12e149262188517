import { t } from "./language";

/** The controls that the engine's messages point to, by the library's names for their options. */
export function labels() {
  return {
    as: t("It should be"),
    back_offset: t("Move the backs right (mm)"),
    blank_lines: t("Blank lines"),
    bleed: t("Bleed (mm)"),
    card_thickness: t("Thickness of a card (mm)"),
    cards: t("Number of cards"),
    columns: t("Columns with symbols"),
    dpi: t("Resolution (dpi)"),
    encoding: t("Encoding"),
    header_lines: t("Lines before the first card"),
    images: t("Add pictures"),
    keep_white: t("Keep white backgrounds"),
    label_column: t("Each row starts with its name"),
    names: t("Name"),
    pairs: t("A pair that matches, such as 3×4; 12"),
    paper: t("Paper"),
    per_card: t("Symbols on a card"),
    rows: t("A row is"),
    rules_file: t("Your own rules"),
    separator: t("Between symbols"),
    strict: t("Guess nothing"),
    transpose: t("Each card is a column"),
    use_all: t("Use all my symbols"),
    width: t("Card size (mm)"),
    word_colours: t("Colours for words"),
    words: t("Add words"),
  } satisfies Record<string, string>;
}
