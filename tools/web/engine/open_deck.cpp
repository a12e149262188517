// The deck that this worker is busy with. Its symbols are traced when a card first needs them, so
// that the first cards need not wait for the last pictures.
#include <numbers>

#include "fano/core/messages/messages.hpp"

#include "engine.hpp"

namespace fano::web {
namespace {

symbols::Picture picture_in_browser(std::size_t index) {
  const Json drawing = ask_browser("picture", object({{"index", index}}));
  return {index, drawing.at("width"), drawing.at("height"), drawing.at("is_photo")};
}

Json placed_json(const layout::PlacedSymbol& placed) {
  const auto& [symbol, pose, colour] = placed;
  constexpr std::size_t enough_to_tap = 24;
  Json outline = Json::array();
  const std::span<const symbols::Vector> all = symbol->shape.outline();
  for (const symbols::Vector& point : all.first(std::min(all.size(), enough_to_tap))) {
    const symbols::Vector spot = pose.centre + pose.scale * (pose.turn() * point);
    outline.push_back({spot.x(), spot.y()});
  }
  return object({{"x", pose.centre.x()},
                 {"y", pose.centre.y()},
                 {"angle", pose.angle},
                 {"scale", pose.scale},
                 {"colour", {colour.red, colour.green, colour.blue}},
                 {"radius", pose.scale * std::sqrt(symbol->shape.area() / std::numbers::pi)},
                 {"outline", outline}});
}

layout::PlacedSymbol placed_from(const Json& json, const symbols::Symbol& symbol) {
  const Json& colour = json.at("colour");
  return {&symbol,
          {symbols::Vector(json.at("x").get<float>(), json.at("y").get<float>()), json.at("angle"),
           json.at("scale")},
          {colour.at(0), colour.at(1), colour.at(2)}};
}

class OpenDeck {
 public:
  explicit OpenDeck(const Json& draft) : project_(project_of(draft)) {}
  OpenDeck(const OpenDeck&) = delete;
  OpenDeck& operator=(const OpenDeck&) = delete;

  Json card(std::uint64_t index, std::uint64_t layout) {
    const Design& deck = project_.deck;
    std::vector<const symbols::Symbol*> shown(printed_.dealt.size());
    for (std::uint64_t i = deck.offset(index); i < deck.offset(index + 1); ++i)
      shown[i] = &tracer_[printed_.dealt[i]];
    const layout::CardFace face =
        detail::layout::lay_out(deck, shown, {&index, 1}, setup_.card, project_.options.seed,
                                std::vector(index + 1, layout), {})[0];
    Json placed = Json::array();
    for (const layout::PlacedSymbol& one : face) placed.push_back(placed_json(one));
    return object({{"placed", placed},
                   {"marks", marks_json(sheets::card_front(setup_, face, index + 1), emoji_)}});
  }

  Json back() {
    const words::Spot half{setup_.card.width() / 2, setup_.card.height() / 2};
    return marks_json(sheets::card_back(setup_with_back(), half, half));
  }

  Json pages(const Json& cards, const std::string& extension) {
    project_.options.output = "deck." + extension;
    // On the page, a size in pixels is for PNG files alone.
    project_.options.sheet.pixels_wide = extension == "png" ? pixels_wide_ : 0;
    project_.options.sheet.pixels_high = extension == "png" ? pixels_high_ : 0;
    const sheets::PageSetup setup = setup_with_back();
    CardsResult result{.paper = setup.sheets.paper().name,
                       .symbols = project_.symbols.size(),
                       .per_card = project_.deck[0].size(),
                       .shared = project_.options.size.shared,
                       .card_mm = setup.card.width(),
                       .card_height_mm = setup.card.height()};
    const std::vector<symbols::Symbol> symbols = tracer_.all(result.warnings, {});
    std::vector<layout::CardFace> faces;
    for (const std::uint64_t index : wanted_cards(project_, printed_, result)) {
      const Json& card = cards.at(faces.size());
      layout::CardFace& face = faces.emplace_back();
      for (const Json& placed : card)
        face.push_back(placed_from(
            placed, symbols[printed_.dealt.at(project_.deck.offset(index) + face.size())]));
    }
    const DeckPages made =
        deck_pages(project_, setup, printed_, symbols, faces, measure_in_browser, result);
    result.pages = made.pages.size();
    return object({{"pages", pages_json(made.pages, emoji_)},
                   {"box", pages_json(made.box, emoji_)},
                   {"report", Json::parse(to_json(result))}});
  }

 private:
  [[nodiscard]] sheets::PageSetup setup_with_back() const {
    sheets::PageSetup setup = page_setup(project_, printed_, measure_in_browser);
    if (project_.back) setup.back_picture = picture_in_browser(printed_.forms.size());
    return setup;
  }

  // The browser draws emoji as it does other text.
  symbols::Picture as_picture(std::size_t index, const words::Lettering& lettering,
                              words::Colour colour) {
    sheets::add_lettering(emoji_[index] = {}, lettering, colour);
    return {index, lettering.box.width, lettering.box.height};
  }

  void view(std::size_t index, const symbols::Window& window, const symbols::Image& image) const {
    const sheets::mark::Stamp whole{
        index, {window.corner.x(), window.corner.y()}, {}, 0, 1.0 * image.width() / window.side};
    copy_pixels(ask_browser("paint", object({{"marks", marks_json({whole}, emoji_)},
                                             {"side", image.width()}})),
                image);
  }

  Project project_;
  std::uint64_t pixels_wide_ = std::exchange(project_.options.sheet.pixels_wide, 0);
  std::uint64_t pixels_high_ = std::exchange(project_.options.sheet.pixels_high, 0);
  std::vector<Message> told_by_the_plan_;
  PrintedForms printed_{project_, told_by_the_plan_};
  sheets::PageSetup setup_ = page_setup(project_, printed_, measure_in_browser);
  StandIns emoji_;
  Painter painter_{
      measure_in_browser, [](std::size_t index, const Form&) { return picture_in_browser(index); },
      std::bind_front(&OpenDeck::as_picture, this), std::bind_front(&OpenDeck::view, this)};
  Tracer tracer_{printed_, project_.options.style, setup_.face, painter_};
};

std::optional<OpenDeck> open_deck;

}  // namespace

Json call::open(const Json& request) {
  open_deck.emplace(request.at("project"));
  return nullptr;
}

Json call::lay_out(const Json& request) {
  return open_deck.value().card(request.at("card"), request.at("layout"));
}

Json call::back(const Json& /*request*/) { return open_deck.value().back(); }

Json call::pages(const Json& request) {
  return open_deck.value().pages(request.at("cards"), request.at("extension"));
}

Json call::test_pages(const Json& request) {
  const CardsRequest options = project_of(request.at("draft")).options;
  return pages_json(detail::sheets::test_pages(sheets::paper_named(options.sheet.paper),
                                               options.sheet, words::Language(options.language)));
}

}  // namespace fano::web
