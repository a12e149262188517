// The options of a deck: the few that matter, and then the rest.
import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";

import type { Options } from "../../shared/calls";
import { shelveIfSound } from "../deck/library";
import { testPage } from "../deck/outputs";
import { labels } from "../labels";
import { languageNames, t } from "../language";
import { CardChoices } from "../parts/card_choices";
import { Area, Dialog, Picker } from "../parts/controls";
import { Amount, type Bound, Choice, Text, Tick } from "../parts/fields";
import { opening } from "./adding";
import { Cropper, wasCroppedUnasked } from "./cropper";
import { preview, setDraft, setOptions, setSize, work } from "./state";

/** The options whose values have that type. */
type OptionOf<Value> = {
  [Key in keyof Options]: Options[Key] extends Value ? Key : never;
}[keyof Options];

/** The value of a control, and the way to change it, for one option of the deck. */
function option<Key extends keyof Options>(key: Key): Bound<Options[Key]> {
  return { value: work.value.draft.options[key], set: (value) => setOptions({ [key]: value }) };
}

function amount(key: OptionOf<number>, label: string, least: number, most: number): VNode {
  return <Amount label={label} {...option(key)} least={least} most={most} />;
}

function choice<Key extends OptionOf<string>>(
  key: Key,
  label: string,
  names: Record<Options[Key], string>,
): VNode {
  return (
    <Choice
      label={label}
      {...option<OptionOf<string>>(key)}
      among={Object.entries<string>(names)}
    />
  );
}

/** Those that a full deck has, up to what the built-in symbols fill. */
const usualSizes = [3, 4, 5, 6, 8, 9, 10, 12, 14, 17, 18];

export function FirstChoices(): VNode {
  const label = labels();
  const { draft, size } = work.value;
  const sizeName = (each: number): string =>
    draft.options.shared > 1
      ? String(each)
      : t("{each} ({n} cards)", { each, n: each * each - each + 1 });
  return (
    <Area tasks={preview.tasks}>
      <div class="fields">
        <Choice
          label={label.per_card}
          value={size.per_card ?? 0}
          set={(per_card) => setSize({ per_card, symbols: 0, use_all: false })}
          among={[
            [0, t("Automatic")],
            ...usualSizes.map((each) => [each, sizeName(each)] as const),
          ]}
        />
        <CardChoices options={draft.options} set={setOptions} card={preview.plan.value?.card} />
        <Tick label={t("Print backs")} {...option("backs")} />
      </div>
    </Area>
  );
}

function Group({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <Area tasks={[opening, ...preview.tasks]}>
      <details>
        <summary>{title}</summary>
        <div class="fields">{children}</div>
      </details>
    </Area>
  );
}

function numbersIn(text: string): number[] {
  return (text.match(/\d+(\s*-\s*\d+)?/g) ?? []).flatMap((range) => {
    const [first, last = first] = range.split("-").map(Number) as [number, number?];
    return Array.from({ length: Math.abs(last - first) + 1 }, (_, i) => Math.min(first, last) + i);
  });
}

function DeckChoices(): VNode {
  const { draft, size } = work.value;
  const count = (
    key: "cards" | "symbols" | "per_card",
    label: string,
    least: number,
    most: number,
  ): VNode => (
    <Amount
      label={label}
      value={size[key] ?? 0}
      set={(value) => setSize({ [key]: value })}
      least={least}
      most={most}
      isWhole
      hint={t("Automatic")}
    />
  );
  return (
    <Group title={t("Size of the deck")}>
      {count("cards", labels().cards, 1, 4161)}
      {count("symbols", t("Number of symbols"), 3, 4161)}
      {count("per_card", t("Any number on a card"), 2, 65)}
      <Amount label={labels().shared} {...option("shared")} least={1} most={64} isWhole />
      <Text
        label={t("Print only these cards")}
        hint="3, 12-15"
        value={draft.only?.join(", ") ?? ""}
        set={(text) => setDraft({ only: numbersIn(text) })}
        check={(text) =>
          /^(\d{1,4}(\s*-\s*\d{1,4})?([,;\s]+|$))*$/.test(text)
            ? ""
            : t("Type the numbers of cards, such as 3, 12-15.")
        }
      />
      <Amount
        label={t("Shuffle number")}
        {...option("seed")}
        least={0}
        most={2 ** 53 - 1}
        isWhole
      />
    </Group>
  );
}

function LookChoices(): VNode {
  return (
    <Group title={t("Pictures and layout")}>
      {choice("photo_frame", t("Frame of photos"), {
        rounded: t("Rounded corners"),
        circle: t("Round"),
        square: t("Sharp corners"),
      })}
      {amount("rotation", t("Turn symbols by up to (degrees)"), 0, 180)}
      {amount("size_range", t("Largest symbol against smallest"), 1, 4)}
      {amount("gap", t("Gap between symbols (mm)"), 0, 200)}
      {amount("rim", t("Free rim (mm)"), 0, 250)}
      <Tick label={labels().keep_white} {...option("keep_white")} />
      <Tick label={t("Number the cards")} {...option("numbered")} />
    </Group>
  );
}

function WordChoices(): VNode {
  const { options } = work.value.draft;
  return (
    <Group title={t("Words and names")}>
      <Tick label={t("Names under the pictures")} {...option("captions")} />
      {choice("vocabulary", t("Match pictures with their names"), {
        none: t("No"),
        mixed: t("Mixed on each card"),
        piles: t("In two piles"),
      })}
      <Choice
        label={t("Language of the cards")}
        {...option("language")}
        value={options.language || "en"}
        among={Object.entries(languageNames)}
      />
      {choice("ink", t("Ink for words"), { colours: t("Colours"), black: t("Black") })}
      <Text label={t("Font")} {...option("font")} hint="Andika" />
      <Text
        label={labels().word_colours}
        hint="der=blue, die=red"
        value={options.word_colours.join(", ")}
        set={(text) => setOptions({ word_colours: text.split(/\s*,\s*/).filter(Boolean) })}
      />
    </Group>
  );
}

function BackChoices(): VNode {
  const isCropping = useSignal(false);
  const { back, options } = work.value.draft;
  const card = preview.plan.value?.card;
  const takePicture = ([file]: File[]): void => {
    void opening.run(t("Reading…"), async ({ signal }) => {
      const picture = await shelveIfSound(file, options, true);
      signal.throwIfAborted();
      setDraft({ back: { picture }, options: { ...work.value.draft.options, backs: true } });
    });
  };
  // A first title needs somewhere to go, and the tick shows where that is.
  const setTitle = (title: string): void => {
    const isHomeless = title !== "" && !options.title && !options.box;
    setOptions({ title, backs: options.backs || isHomeless });
  };
  return (
    <Group title={t("Backs, rules and a box")}>
      <Text label={t("Title")} value={options.title} set={setTitle} maxLength={80} />
      {choice("duplex", t("The printer turns the sheet on its"), {
        long: t("Long edge"),
        short: t("Short edge"),
      })}
      <div class="row wide">
        <Picker label={t("A picture for the backs")} accept="image/*" onFiles={takePicture} />
        {back && <button onClick={() => (isCropping.value = true)}>{t("Crop")}</button>}
        {back && <button onClick={() => setDraft({ back: undefined })}>{t("Remove")}</button>}
      </div>
      {back && wasCroppedUnasked(back) && (
        <p class="hint wide">{t("The picture was cropped to fit the backs.")}</p>
      )}
      {back && isCropping.value && (
        <Dialog title={t("A picture for the backs")} onClose={() => (isCropping.value = false)}>
          <Cropper
            form={back}
            aspect={card && card.width / card.height}
            isRound={options.shape === "round"}
            set={(form) => setDraft({ back: form })}
          />
        </Dialog>
      )}
      <Tick label={t("Add a list of all symbols")} {...option("legend")} />
      <Tick label={t("Add the rules")} {...option("rules")} />
      {options.rules && (
        <Text
          label={labels().rules_file}
          hint={t("Leave this empty for the usual rules. The first line is the heading.")}
          lines={4}
          value={work.value.draft.rules ?? ""}
          set={(rules) => setDraft({ rules: rules || undefined })}
        />
      )}
      <Tick label={t("Add a box to fold")} {...option("box")} />
      {options.box && amount("card_thickness", labels().card_thickness, 0.05, 5)}
    </Group>
  );
}

function PrinterChoices(): VNode {
  const label = labels();
  const pixels = { least: 1, most: 20_000, isWhole: true, hint: t("Automatic") };
  return (
    <Group title={t("Printer and print shop")}>
      <Tick label={t("Cutting line")} {...option("outline")} />
      <Tick label={t("Crop marks")} {...option("crop_marks")} />
      <Tick label={t("A page for each card")} {...option("separate")} />
      {amount("bleed", label.bleed, 0, 20)}
      <Text
        label={t("Other paper")}
        {...option("paper")}
        hint="200x250mm, 8x10in"
        check={(text) => (text ? "" : t("This cannot be empty."))}
      />
      {amount("back_offset_x", t("Move the backs right (mm)"), -20, 20)}
      {amount("back_offset_y", t("Move the backs down (mm)"), -20, 20)}
      <div class="wide">
        <button onClick={() => preview.download(testPage)}>
          {t("A test page to measure that")}
        </button>
      </div>
      {amount("dpi", label.dpi, 30, 1200)}
      <Amount label={t("Width of a PNG (pixels)")} {...option("pixels_wide")} {...pixels} />
      <Amount label={t("Height of a PNG (pixels)")} {...option("pixels_high")} {...pixels} />
    </Group>
  );
}

export function MoreChoices(): VNode {
  const isOpen = useSignal(false);
  return (
    <details class="more" onToggle={(event) => (isOpen.value = event.currentTarget.open)}>
      <summary>{t("More choices")}</summary>
      {isOpen.value &&
        [DeckChoices, LookChoices, WordChoices, BackChoices, PrinterChoices].map((Choices) => (
          <Choices />
        ))}
    </details>
  );
}
