#include <array>
#include <utility>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/error.hpp"
#include "fano/jobs/options/options.hpp"

namespace fano::detail::options {
namespace {

auto length_into(double& target) {
  return [&target](const std::string& text) { target = parse_length(text); };
}

auto whole_number_into(double& target) {
  return [&target](const std::string& text) { target = static_cast<double>(parse_number(text)); };
}

auto list_into(std::vector<std::string>& target) {
  return [&target](const std::string& text) { target = parts_of(text, ','); };
}

void take_size_range(const std::string& text, CardStyle& style) {
  std::string_view rest = text;
  const std::optional<double> range = take_real(rest);
  if (!range || !rest.empty()) throw Error(Error::Cause::usage, "expected a number from 1 to 4");
  style.size_range = *range;
}

void turn_off(const std::string& text, CardsRequest& request) {
  SheetStyle& sheet = request.sheet;
  const std::array flags{&sheet.backs,
                         &sheet.box,
                         &request.style.captions,
                         &sheet.crop_marks,
                         &request.style.keep_white,
                         &sheet.legend,
                         &request.style.numbered,
                         &sheet.rules,
                         &sheet.separate};
  for (const std::string& part : parts_of(text, ',')) {
    *flags.at(parse_choice(part, {"backs", "box", "captions", "crop-marks", "keep-white", "legend",
                                  "number-cards", "rules", "separate"})) = false;
    if (part == "backs" && !sheet.box) sheet.title.clear();
    if (part == "separate") sheet.pixels_wide = sheet.pixels_high = 0;
  }
}

// "3,17,20-24"
void add_cards(const std::string& text, std::vector<std::uint64_t>& cards) {
  constexpr std::uint64_t most = 10'000;
  for (const std::string& range : parts_of(text, ',')) {
    const std::size_t dash = range.find('-');
    const std::uint64_t first = parse_number(range.substr(0, dash), 1, most);
    const std::uint64_t last =
        dash == std::string::npos ? first : parse_number(range.substr(dash + 1), first, most);
    for (std::uint64_t card = first; card <= last; ++card) cards.push_back(card);
  }
}

void take_size(const std::string& text, CardsArguments& arguments) {
  CardStyle& style = arguments.request.style;
  const Lengths size = text.find_first_of("xX") == std::string::npos
                           ? Lengths{parse_length(text), 0}
                           : parse_lengths(text);
  if (size.first <= 0) throw Error(Error::Cause::usage, "expected a size above 0");
  style.width = size.first;
  style.height = size.second;
  if (!arguments.shape_is_given && style.height != 0) style.shape = CardShape::rectangle;
}

void take_pixels(const std::string& text, SheetStyle& sheet) {
  const std::size_t cross = text.find('x');
  sheet.pixels_wide = parse_number(text.substr(0, cross), 1);
  sheet.pixels_high =
      cross == std::string::npos ? sheet.pixels_wide : parse_number(text.substr(cross + 1), 1);
}

std::vector<Option> deck_options(CardsRequest& request) {
  std::vector<Option> options =
      deck_size_options(request.per_card, request.symbols, request.cards, request.shared);
  options.insert(
      options.end(),
      {
          {"--seed", "N", "Another number gives another deck", number_into(request.seed)},
          {"--deck", "FILE", "Print this deck, in any format that verify reads",
           text_into(request.deck)},
          {"--save-deck", "FILE", "Also write the deck as text, to print it again",
           text_into(request.save_deck)},
          {"--only", "CARDS", "Print just these cards, such as 3,17,20-24",
           [&request](const std::string& text) { add_cards(text, request.only); }},
          {"--save-project", "FILE",
           "Also write the pictures, the deck and the options in one file",
           text_into(request.save_project)},
          {"--project", "FILE", "Print such a file again; other options override it",
           text_into(request.project)},
          {"--without", "FLAGS", "Turn off flags that the project has, such as backs,legend",
           [&request](const std::string& text) { turn_off(text, request); }},
      });
  return options;
}

std::vector<Option> symbol_options(CardsRequest& request) {
  return {
      {"--images", "FOLDER", "Your pictures: PNG, JPEG, SVG, GIF, WebP or HEIC",
       text_into(request.images)},
      {"--words", "FILE", "Your words or emoji, one a line, as text or xlsx",
       text_into(request.words)},
      {"--pairs", "FILE", "A row for each symbol, with the words or pictures that match: 3×4; 12",
       text_into(request.pairs)},
      {"--use-all", "", "The smallest deck that has all of yours; built-in symbols fill it",
       flag_into(request.use_all)},
      {"--require", "NAMES", "Symbols that must be used, with commas between",
       list_into(request.required)},
      {"--top-up", "", "Add built-in symbols to yours", flag_into(request.top_up)},
      {"--vocabulary", "mixed|piles",
       "Show symbols as their names too, on every card or on half of the cards",
       choice_into<Vocabulary>(request.vocabulary,
                               {{"mixed", Vocabulary::mixed}, {"piles", Vocabulary::piles}})},
      {"--names", "FILE",
       "Two columns: a picture or built-in symbol, and its name, with any {centre X Y zoom Z}",
       text_into(request.names)},
      {"--captions", "", "Print each picture's name under it", flag_into(request.style.captions)},
      {"--language", "CODE",
       "Of the built-in names, rules and legend: en, or model-translated de, es, fr, id, it, nl or "
       "pt",
       text_into(request.language)},
      {"--ink", "colours|black", "Of the words",
       choice_into<Ink>(
           request.style.ink,
           {{"colours", Ink::colours}, {"black", Ink::black}, {"colors", Ink::colours}})},
      {"--word-colours", "LIST", "Such as der=blue,die=red,das=green",
       list_into(request.word_colours)},
      {"--font", "NAME", "An installed font. Default: Andika", text_into(request.style.font)},
      {"--upright", "NAMES", "Symbols that are never turned, with commas between",
       list_into(request.upright)},
      {"--keep-white", "", "A white background is part of the picture",
       flag_into(request.style.keep_white)},
      {"--photo-frame", "NAME", "rounded (the default), circle or square",
       choice_into<PhotoFrame>(request.style.photo_frame, {{"rounded", PhotoFrame::rounded},
                                                           {"circle", PhotoFrame::circle},
                                                           {"square", PhotoFrame::square}})},
  };
}

std::vector<Option> card_options(CardsArguments& arguments) {
  CardStyle& style = arguments.request.style;
  const auto take_shape =
      choice_into<CardShape>(style.shape, {{"round", CardShape::round},
                                           {"hexagon", CardShape::hexagon},
                                           {"square", CardShape::square},
                                           {"rectangle", CardShape::rectangle}});
  return {
      {"--shape", "NAME", "round (the default), hexagon, square or rectangle",
       [&arguments, take_shape](const std::string& text) {
         take_shape(text);
         arguments.shape_is_given = true;
       }},
      {"--size", "LENGTH", "Such as 85, 9cm or 3.5in; for a rectangle, 2.5x3.5in",
       [&arguments](const std::string& text) { take_size(text, arguments); }},
      {"--gap", "LENGTH", "Between symbols. Default: 2 mm", length_into(style.gap)},
      {"--rim", "LENGTH", "Between a symbol and the edge. Default: 3 mm", length_into(style.rim)},
      {"--rotation", "DEGREES", "The most that a symbol is turned; 0 keeps all upright",
       whole_number_into(style.rotation)},
      {"--size-range", "N",
       "The largest symbol over the smallest, from 1 (all equal) to 4. Default: about 2",
       [&style](const std::string& text) { take_size_range(text, style); }},
      {"--number-cards", "", "A small number at each card's rim", flag_into(style.numbered)},
  };
}

std::vector<Option> paper_options(CardsRequest& request) {
  SheetStyle& sheet = request.sheet;
  return {
      {"--paper", "SIZE",
       "a3, a4, a5, letter, legal, tabloid, or such as 8x10in. Default: that of your locale",
       text_into(sheet.paper)},
      {"--bleed", "LENGTH", "Room around each card, which its back fills",
       length_into(sheet.bleed)},
      {"--crop-marks", "", "Marks in the margins, in line with the cards' sides",
       flag_into(sheet.crop_marks)},
      {"--no-outline", "", "Leave out the cutting line",
       [&sheet](const std::string&) { sheet.outline = false; }},
      {"--backs", "", "A page of backs after each page of fronts", flag_into(sheet.backs)},
      {"--back-image", "FILE", "The same, with this picture", text_into(sheet.back_picture)},
      {"--title", "TEXT", "On the backs and the box", text_into(sheet.title)},
      {"--box", "", "Add a box to cut out and fold", flag_into(sheet.box)},
      {"--card-thickness", "LENGTH", "For the box. Default: 0.3 mm",
       length_into(sheet.card_thickness)},
      {"--duplex", "long|short", "The edge on which your printer turns the sheet. Default: long",
       [&sheet](const std::string& text) {
         sheet.duplex =
             parse_choice(text, {"long", "short"}) == 0 ? Duplex::long_edge : Duplex::short_edge;
         sheet.backs = true;
       }},
      {"--back-offset", "X,Y", "Move the backs right and down by so many mm",
       [&sheet](const std::string& text) {
         const Lengths offset = parse_lengths(text);
         sheet.back_offset_x = offset.first;
         sheet.back_offset_y = offset.second;
       }},
      {"--test-page", "", "Print only a sheet that measures that offset",
       flag_into(request.test_page)},
      {"--legend", "", "Add a page with every symbol and its name", flag_into(sheet.legend)},
      {"--rules", "", "Add a page on how to play", flag_into(sheet.rules)},
      {"--rules-text", "FILE", "The same, with this text", text_into(sheet.rules_file)},
      {"--separate", "", "A page or file for each card, for a print shop; PNG always is",
       flag_into(sheet.separate)},
      {"--pixels", "WxH", "The size of that file, such as 825x1125",
       [&sheet](const std::string& text) { take_pixels(text, sheet); }},
      {"--dpi", "N", "The resolution of pictures and of PNG files. Default: 300",
       whole_number_into(sheet.dpi)},
  };
}

}  // namespace

std::vector<Option> cards_options(CardsArguments& arguments) {
  CardsRequest& request = arguments.request;
  std::vector<Option> all{{"-o,--output", "FILE", "The .pdf, .svg or .png to write (required)",
                           text_into(request.output)}};
  add_group(all, "The deck", deck_options(request));
  add_group(all, "Symbols", symbol_options(request));
  add_group(all, "Cards", card_options(arguments));
  add_group(all, "Paper", paper_options(request));
  add_group(all, layout_heading, layout_options(request.reading));
  for (Option& option : all) {
    option.take = [take = option.take, &given = arguments.given](const std::string& text) {
      take(text);
      given.emplace_back([take, text] { take(text); });
    };
  }
  return all;
}

void start_from(CardsRequest project, CardsArguments& arguments) {
  CardsRequest& request = arguments.request;
  const bool is_whole = request.only.empty();
  request = std::move(project);
  if (!is_whole) request.sheet.legend = request.sheet.rules = false;
  if (!is_whole && std::exchange(request.sheet.box, false) && !request.sheet.backs)
    request.sheet.title.clear();
  const CardStyle saved = request.style;
  for (const auto& take_again : arguments.given) take_again();
  // A size belongs to its shape.
  CardStyle& style = request.style;
  if (style.shape != saved.shape && style.width == saved.width && style.height == saved.height)
    style.width = style.height = 0;
}

}  // namespace fano::detail::options
