// The table of the options of cards. Each row has the option's flag and help, the slot that sets
// it, and the keys under which a project stores what it has set. The web page's type for the
// options is made from those keys, so the command, saved projects and the page cannot drift apart.
#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/jobs/cards/cards.hpp"

namespace fano::detail::cards {
namespace {

using CardFields = std::vector<CardOption>;

auto length_into(double& target) {
  return [&target](const std::string& text) { target = parse_length(text); };
}

auto whole_number_into(double& target) {
  return [&target](const std::string& text) { target = static_cast<double>(parse_number(text)); };
}

void take_size_range(const std::string& text, CardStyle& style) {
  std::string_view rest = text;
  const std::optional<double> range = take_real(rest);
  if (!range || !rest.empty()) refuse_usage("expected a number from 1 to 4");
  style.size_range = *range;
}

// Adds the cards of a list such as "3,17,20-24".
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

void take_size(const std::string& text, CardStyle& style, bool is_shape_given) {
  const Lengths size = text.find_first_of("xX") == std::string::npos
                           ? Lengths{parse_length(text), 0}
                           : parse_lengths(text);
  if (size.first <= 0) refuse_usage("expected a size above 0");
  style.width = size.first;
  style.height = size.second;
  if (!is_shape_given && style.height != 0) style.shape = CardShape::rectangle;
}

// "825x1125", or one of the two: "825" or "x1125".
void take_pixels(const std::string& text, SheetStyle& sheet) {
  const std::size_t cross = std::min(text.find('x'), text.size());
  const std::string high = text.substr(std::min(cross + 1, text.size()));
  sheet.pixels_wide = cross == 0 && !high.empty() ? 0 : parse_number(text.substr(0, cross), 1);
  sheet.pixels_high = high.empty() ? 0 : parse_number(high, 1);
}

CardFields deck_fields(CardsRequest& request) {
  CardFields all;
  for (Option& field : deck_size_fields(request.size)) all.push_back({std::move(field)});
  all.back().stored = {{"shared", &request.size.shared}};
  all.insert(all.end(),
             {
                 {{"--seed", "N", "Another number gives another deck", into(request.seed)},
                  {{"seed", &request.seed}}},
                 {{"--deck", "FILE", "Print this deck, in any format that verify reads",
                   into(request.deck)}},
                 {{"--save-deck", "FILE", "Also write the deck as text, to print it again",
                   path_into(request.save_deck, Slot::Role::output)}},
                 {{"--only", "CARDS", "Print just these cards, such as 3,17,20-24",
                   [&request](const std::string& text) { add_cards(text, request.only); }}},
                 {{"--save-project", "FILE",
                   "Also write the pictures, the deck and the options in one file",
                   path_into(request.save_project, Slot::Role::output)}},
                 {{"--keep-uncropped", "", "That file keeps whole pictures, to crop them again",
                   into(request.keep_uncropped)}},
                 {{"--project", "FILE", "Print such a file again; other options override it",
                   into(request.project)}},
             });
  return all;
}

CardFields symbol_fields(CardsRequest& request) {
  CardStyle& style = request.style;
  return {
      {{"--images", "FOLDER", "Your pictures: PNG, JPEG, SVG, GIF, WebP or HEIC",
        path_into(request.images, Slot::Role::input)}},
      {{"--words", "FILE", "Your words or emoji, one a line, as text or xlsx",
        into(request.words)}},
      {{"--pairs", "FILE", "A row for each symbol, with the words or pictures that match: 3×4; 12",
        into(request.pairs)}},
      {{"--use-all", "", "The smallest deck that has all of yours; built-in symbols fill it",
        into(request.use_all)},
       {{"use_all", &request.use_all}}},
      {{"--require", "NAMES", "Symbols that must be used, with commas between",
        list_into(request.required)}},
      {{"--top-up", "", "Add built-in symbols to yours", into(request.top_up)},
       {{"top_up", &request.top_up}}},
      {{"--vocabulary", "mixed|piles",
        "Show symbols as their names too, on every card or on half of the cards",
        choice_into<Vocabulary>(request.vocabulary,
                                {{"mixed", Vocabulary::mixed}, {"piles", Vocabulary::piles}})},
       {{"vocabulary", &request.vocabulary}}},
      {{"--names", "FILE",
        "Two columns: a picture or built-in symbol, and its name, with any {centre X Y zoom Z}",
        into(request.names)}},
      {{"--captions", "", "Print each picture's name under it", into(style.captions)},
       {{"captions", &style.captions}}},
      {{"--language", "CODE",
        "Of the built-in names, rules and legend: en, or model-translated de, es, fr, id, it, "
        "nl or pt",
        into(request.language)},
       {{"language", &request.language}}},
      {{"--ink", "colours|black", "Of the words",
        choice_into<Ink>(
            style.ink,
            {{"colours", Ink::colours}, {"black", Ink::black}, {"colors", Ink::colours}})},
       {{"ink", &style.ink}}},
      {{"--word-colours", "LIST", "Such as der=blue,die=red,das=green",
        list_into(request.word_colours)},
       {{"word_colours", &request.word_colours}}},
      {{"--font", "NAME", "An installed font. Default: Andika", into(style.font)},
       {{"font", &style.font}}},
      {{"--upright", "NAMES", "Symbols that are never turned, with commas between",
        list_into(request.upright)},
       {{"upright", &request.upright}}},
      {{"--keep-white", "", "A white background is part of the picture", into(style.keep_white)},
       {{"keep_white", &style.keep_white}}},
      {{"--photo-frame", "NAME", "rounded (the default), circle or square",
        choice_into<PhotoFrame>(style.photo_frame, {{"rounded", PhotoFrame::rounded},
                                                    {"circle", PhotoFrame::circle},
                                                    {"square", PhotoFrame::square}})},
       {{"photo_frame", &style.photo_frame}}},
  };
}

CardFields style_fields(CardStyle& style) {
  const auto is_shape_given = std::make_shared<bool>(false);
  const Slot shape = choice_into<CardShape>(style.shape, {{"round", CardShape::round},
                                                          {"hexagon", CardShape::hexagon},
                                                          {"square", CardShape::square},
                                                          {"rectangle", CardShape::rectangle}});
  return {
      {{"--shape", "NAME", "round (the default), hexagon, square or rectangle",
        [shape, is_shape_given](const std::string& text) {
          shape.take(text);
          *is_shape_given = true;
        }},
       {{"shape", &style.shape}}},
      {{"--size", "LENGTH", "Such as 85, 9cm or 3.5in; for a rectangle, 2.5x3.5in",
        [&style, is_shape_given](const std::string& text) {
          take_size(text, style, *is_shape_given);
        }},
       {{"width", &style.width}, {"height", &style.height}}},
      {{"--gap", "LENGTH", "Between symbols. Default: 2 mm", length_into(style.gap)},
       {{"gap", &style.gap}}},
      {{"--rim", "LENGTH", "Between a symbol and the edge. Default: 3 mm", length_into(style.rim)},
       {{"rim", &style.rim}}},
      {{"--rotation", "DEGREES", "The most that a symbol is turned; 0 keeps all upright",
        whole_number_into(style.rotation)},
       {{"rotation", &style.rotation}}},
      {{"--size-range", "N",
        "The largest symbol over the smallest, from 1 (all equal) to 4. Default: about 2",
        [&style](const std::string& text) { take_size_range(text, style); }},
       {{"size_range", &style.size_range}}},
      {{"--number-cards", "", "A small number at each card's rim", into(style.numbered)},
       {{"numbered", &style.numbered}}},
  };
}

CardFields paper_fields(CardsRequest& request) {
  SheetStyle& sheet = request.sheet;
  // A title implies backs, and a size in pixels implies separate cards. So turning off such a flag
  // must also clear what would turn it on again.
  const auto take_backs = [&sheet](const std::string& text) {
    into(sheet.backs).take(text);
    if (!sheet.backs && !sheet.box) sheet.title.clear();
  };
  const auto take_separate = [&sheet](const std::string& text) {
    into(sheet.separate).take(text);
    if (!sheet.separate) sheet.pixels_wide = sheet.pixels_high = 0;
  };
  return {
      {{"--paper", "SIZE",
        "a3, a4, a5, letter, legal, tabloid, or such as 8x10in. Default: that of your locale",
        into(sheet.paper)},
       {{"paper", &sheet.paper}}},
      {{"--bleed", "LENGTH", "Room around each card, which its back fills",
        length_into(sheet.bleed)},
       {{"bleed", &sheet.bleed}}},
      {{"--crop-marks", "", "Marks in the margins, in line with the cards' sides",
        into(sheet.crop_marks)},
       {{"crop_marks", &sheet.crop_marks}}},
      {{"--no-outline", "", "Leave out the cutting line", negated_into(sheet.outline)},
       {{"outline", &sheet.outline}}},
      {{"--backs", "", "A page of backs after each page of fronts", take_backs},
       {{"backs", &sheet.backs}}},
      {{"--back-image", "FILE", "The same, with this picture",
        path_into(sheet.back_picture, Slot::Role::input)}},
      {{"--title", "TEXT", "On the backs and the box", into(sheet.title)},
       {{"title", &sheet.title}}},
      {{"--box", "", "Add a box to cut out and fold", into(sheet.box)}, {{"box", &sheet.box}}},
      {{"--card-thickness", "LENGTH", "For the box. Default: 0.3 mm",
        length_into(sheet.card_thickness)},
       {{"card_thickness", &sheet.card_thickness}}},
      {{"--duplex", "long|short", "The edge on which your printer turns the sheet. Default: long",
        [&sheet](const std::string& text) {
          sheet.duplex =
              parse_choice(text, {"long", "short"}) == 0 ? Duplex::long_edge : Duplex::short_edge;
          sheet.backs = true;
        }},
       {{"duplex", &sheet.duplex}}},
      {{"--back-offset", "X,Y", "Move the backs right and down by so many mm",
        [&sheet](const std::string& text) {
          const Lengths offset = parse_lengths(text);
          sheet.back_offset_x = offset.first;
          sheet.back_offset_y = offset.second;
        }},
       {{"back_offset_x", &sheet.back_offset_x}, {"back_offset_y", &sheet.back_offset_y}}},
      {{"--test-page", "", "Print only a sheet that measures that offset",
        into(request.test_page)}},
      {{"--legend", "", "Add a page with every symbol and its name", into(sheet.legend)},
       {{"legend", &sheet.legend}}},
      {{"--rules", "", "Add a page on how to play", into(sheet.rules)}, {{"rules", &sheet.rules}}},
      {{"--rules-text", "FILE", "The same, with this text",
        path_into(sheet.rules_file, Slot::Role::input)}},
      {{"--separate", "", "A page or file for each card, for a print shop; PNG always is",
        take_separate},
       {{"separate", &sheet.separate}}},
      {{"--pixels", "WxH",
        "The size of that file, such as 825x1125; 825 or x1125 gives the other too",
        [&sheet](const std::string& text) { take_pixels(text, sheet); }},
       {{"pixels_wide", &sheet.pixels_wide}, {"pixels_high", &sheet.pixels_high}}},
      {{"--dpi", "N", "The resolution of pictures and of PNG files. Default: 300",
        whole_number_into(sheet.dpi)},
       {{"dpi", &sheet.dpi}}},
  };
}

}  // namespace

CardFields card_fields(CardsRequest& request) {
  CardFields all;
  const auto add = [&](std::string_view heading, CardFields some) {
    for (CardOption& row : some) all.emplace_back(std::move(row)).field.group = heading;
  };
  add("The deck", deck_fields(request));
  add("Symbols", symbol_fields(request));
  add("Cards", style_fields(request.style));
  add("Paper", paper_fields(request));
  return all;
}

std::vector<StoredMember> stored_members(CardsRequest& request) {
  std::vector<StoredMember> all;
  for (const CardOption& row : card_fields(request))
    std::ranges::copy(row.stored, std::back_inserter(all));
  return all;
}

}  // namespace fano::detail::cards
