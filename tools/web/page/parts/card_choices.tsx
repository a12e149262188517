// The shape and size of a card, and the paper that it is printed on.
import type { VNode } from "preact";

import type { Options, Plan } from "../../shared/calls";
import { labels } from "../labels";
import { t } from "../language";
import { Amount, type Bound, Choice, numeral } from "./fields";

interface CardChoicesProps {
  options: Options;
  set: (changes: Partial<Options>) => void;
  /** As it was last planned, which shows the size that an empty field means. */
  card?: Plan["card"];
}

export function PaperChoice(props: Bound<string>): VNode {
  const names = ["A4", "Letter", "A3", "A5", "Legal", "Tabloid"];
  return (
    <Choice
      {...props}
      label={labels().paper}
      among={names.map((name) => [name.toLowerCase(), name])}
    />
  );
}

export function CardChoices({ options, set, card }: CardChoicesProps): VNode {
  const length = (key: "width" | "height", label: string, least: number): VNode => (
    <Amount
      label={label}
      value={options[key]}
      set={(value) => set({ [key]: value })}
      least={least}
      most={1000}
      hint={card ? numeral(card[key], 1) : " "}
    />
  );
  return (
    <>
      <Choice
        label={t("Shape")}
        value={options.shape}
        set={(shape) => set({ shape, width: 0, height: 0 })}
        among={[
          ["round", t("Round")],
          ["hexagon", t("Hexagon")],
          ["square", t("Square")],
          ["rectangle", t("Rectangle")],
        ]}
      />
      {length("width", labels().width, 20)}
      {options.shape === "rectangle" && length("height", t("Height (mm)"), 17)}
      <PaperChoice value={options.paper} set={(paper) => set({ paper })} />
    </>
  );
}
