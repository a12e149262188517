#include "fano/jobs/printing/detail/faces.hpp"

#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/formats/text/text.hpp"

namespace fano::detail {
namespace {

constexpr double mm_an_inch = 25.4;

// Words are coloured by their alphabetical place, so that a saved deck is printed again the same.
std::vector<std::size_t> alphabetical(const std::vector<std::string>& names) {
  std::vector<std::size_t> order(names.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {},
                    [&](std::size_t i) { return std::pair(lower_case(names[i]), names[i]); });
  return order;
}

void refuse_if_any(std::vector<std::string> complaints) {
  std::erase(complaints, "");
  constexpr std::size_t most_shown = 20;
  std::string all;
  for (std::size_t i = 0; i < std::min(complaints.size(), most_shown); ++i)
    all += (i == 0 ? "" : "\n") + complaints[i];
  if (complaints.size() > most_shown)
    all += fmt::format("\nand {} more", complaints.size() - most_shown);
  if (!all.empty()) throw Error(Error::Cause::input, all);
}

void warn_of_pictures(const ChosenDeck& chosen, const std::vector<Drawing>& drawings,
                      const std::vector<Symbol>& symbols, std::vector<std::string>& warnings) {
  const auto& entries = chosen.entries;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (entries[i].file.empty()) continue;
    for (const std::string& warning : drawings[i].warnings)
      warnings.push_back(entries[i].place + warning);
    if (is_all_white(symbols[i]))
      warnings.push_back(entries[i].place + "it is all white, and will not show on paper");
    for (std::size_t earlier = 0; earlier < i; ++earlier) {
      if (entries[earlier].file.empty() || !look_the_same(symbols[i], symbols[earlier])) continue;
      warnings.push_back(
          fmt::format("{}it looks identical to {}, so some cards will seem to match twice",
                      entries[i].place, printable(entries[earlier].file_name())));
      break;
    }
  }
}

}  // namespace

Faces::Faces(const ChosenDeck& chosen, const std::vector<std::string>& names,
             const CardsRequest& request, const CardSpace& card, CardsResult& result,
             const Execution& execution) {
  const Design& deck = chosen.deck;
  const std::vector<std::uint64_t> wanted = wanted_cards(request, deck.block_count());

  draw_symbols(chosen, names, request, card, execution);
  warn_of_pictures(chosen, drawings_, symbols_, result.warnings);

  const std::vector<bool> as_name = shown_as_names(deck, request);
  std::vector<const Symbol*> shown(as_name.size());
  for (std::size_t i = 0; i < shown.size(); ++i)
    shown[i] = &symbols_[deck.incidences()[i] + (as_name[i] ? names.size() : 0)];
  cards_ = lay_out(deck, shown, wanted, card, request.seed, execution);
  reduce_bitmaps(chosen, request.sheet.dpi, result, execution);

  for (const std::uint64_t index : wanted) {
    CardPlacement& placement = result.placements.emplace_back(CardPlacement{.card = index + 1});
    for (std::uint64_t i = deck.offset(index); i < deck.offset(index + 1); ++i) {
      placement.symbols.push_back(chosen.entries[deck.incidences()[i]].name);
      if (as_name[i]) placement.as_words.push_back(placement.symbols.back());
    }
  }
  for (const std::size_t i : alphabetical(names)) {
    const bool names_itself = chosen.entries[i].is_word() && names[i] == chosen.entries[i].name;
    legend_.push_back({&symbols_[i], names_itself ? "" : names[i]});
  }
}

void Faces::draw_symbols(const ChosenDeck& chosen, const std::vector<std::string>& names,
                         const CardsRequest& request, const CardSpace& card,
                         const Execution& execution) {
  const std::size_t count = names.size();
  const std::size_t total = request.vocabulary == Vocabulary::none ? count : 2 * count;
  const Graphics& cairo = graphics();
  drawings_.resize(total);
  std::vector<std::optional<Symbol>> made(total);
  std::vector<std::string> complaints(total);
  // All that is broken is named at once, so that one run is enough to mend it.
  const auto attempt = [&](std::size_t index, const std::function<void()>& work) {
    try {
      if (complaints[index].empty()) work();
    } catch (const Error& error) {
      if (error.cause() != Error::Cause::input) throw;
      complaints[index] = error.what();
    }
  };
  // Words first, on this thread: each thread would load the fonts again, and embed them again.
  const std::vector<std::size_t> order = alphabetical(names);
  for (std::size_t i = 0; i < total; ++i) {
    const std::size_t index = order[i % count] + i / count * count;
    const SymbolSource& entry = chosen.entries[index % count];
    const std::string& word = index < count ? entry.name : names[index - count];
    if (index < count && !entry.is_word()) continue;
    attempt(index, [&] {
      constexpr std::size_t longest = 60;
      if (graphemes(word).size() > longest) {
        throw Error(Error::Cause::input,
                    fmt::format("{}{} is past the limit of {} characters for a symbol", entry.place,
                                in_quotes(word), longest));
      }
      drawings_[index] = cairo.draw_word(word, style_of_word(word, i % count), entry.place);
    });
  }
  const double widest_symbol =
      std::max(card.width(), card.height()) * std::min(0.9, 2.2 / std::sqrt(chosen.deck[0].size()));
  const PictureOptions options{
      static_cast<int>(std::min(widest_symbol / mm_an_inch * request.sheet.dpi, 4000.0)),
      request.style.photo_frame, request.style.keep_white, false, option_name("keep_white")};
  Loop(execution, total, 1, "reading pictures")
      .run([&](std::uint64_t index, std::uint64_t, unsigned) {
        const SymbolSource& entry = chosen.entries[index % count];
        attempt(index, [&] {
          Drawing& drawing = drawings_[index];
          if (!drawing.surface)
            drawing = entry.file.empty() ? cairo.draw_svg(entry.svg)
                                         : cairo.draw_file(entry.file, options);
          made[index] = trace_symbol(
              {index, drawing.width, drawing.height, drawing.is_photo, drawing.is_word},
              [&](const Window& window, const Image& image) {
                cairo.view(drawing, window, image);
              });
          if (!made[index])
            complaints[index] = located(entry.file.empty() ? entry.name : entry.file, 0,
                                        "cannot use this picture: it is blank");
        });
      });
  refuse_if_any(std::move(complaints));
  for (auto& symbol : made) symbols_.push_back(*std::move(symbol));
}

// Only now is it known how large each is at its largest.
void Faces::reduce_bitmaps(const ChosenDeck& chosen, double dpi, CardsResult& result,
                           const Execution& execution) {
  constexpr double blurred_below_dpi = 100;
  constexpr float least_mm = 20;  // as in the legend
  std::vector<float> largest(symbols_.size(), least_mm);
  for (const CardFace& face : cards_) {
    for (const auto& [symbol, pose] : face)
      largest[symbol - symbols_.data()] = std::max(largest[symbol - symbols_.data()], pose.scale);
  }
  const auto dpi_of = [&](std::size_t i) { return symbols_[i].unit / largest[i] * mm_an_inch; };
  Loop(execution, symbols_.size(), 1, "reducing pictures")
      .run([&](std::uint64_t i, std::uint64_t, unsigned) {
        Drawing& drawing = drawings_[i];
        if (drawing.reduced) drawing.surface = drawing.reduced(dpi / dpi_of(i));
      });
  for (std::size_t i = 0; i < chosen.entries.size(); ++i) {
    if (!drawings_[i].reduced || dpi_of(i) >= std::min(blurred_below_dpi, dpi / 2)) continue;
    result.warnings.push_back(
        fmt::format("{}it has so few pixels that it will print blurred, at {:.0f} dpi",
                    chosen.entries[i].place, dpi_of(i)));
  }
}

}  // namespace fano::detail
