#include "fano/jobs/cards.hpp"

#include "fano/core/error.hpp"

#ifdef FANO_PRINT

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "fano/core/detail/number_theory.hpp"
#include "fano/core/detail/parallel.hpp"
#include "fano/core/detail/wording.hpp"
#include "fano/formats/detail/io/input.hpp"
#include "fano/formats/detail/io/output.hpp"
#include "fano/generators/planes.hpp"
#include "fano/generators/shuffled.hpp"
#include "fano/jobs/detail/nearest_orders.hpp"
#include "fano/print/detail/paper.hpp"
#include "fano/print/detail/sheets.hpp"
#include "fano/print/detail/symbols/artwork.hpp"
#include "fano/verifiers/existence.hpp"
#include "fano/verifiers/verify.hpp"

namespace fano {
namespace {

using namespace detail;

constexpr std::uint64_t most_per_card = 65;

void check_request(const CardsRequest& request, std::uint64_t per_card) {
  if (per_card < 3 || per_card > most_per_card) {
    throw Error(Error::Cause::usage, fmt::format("expected from 3 to {} symbols a card, found {}",
                                                 most_per_card, per_card));
  }
  const std::string extension =
      lower_case(std::filesystem::path(request.output).extension().string());
  if (request.output.empty() || (!extension.empty() && extension != ".pdf")) {
    throw Error(Error::Cause::usage,
                fmt::format("expected the name of a PDF to write, such as deck.pdf, found {}",
                            in_quotes(request.output)));
  }
}

[[noreturn]] void too_few(const CardsRequest& request, std::uint64_t per_card,
                          std::uint64_t available) {
  const std::uint64_t needed = plane_size(per_card - 1);
  std::uint32_t order = 0;
  for (std::uint32_t q = 2; plane_size(q) <= available; ++q) order = as_prime_power(q) ? q : order;
  const std::string possible =
      order == 0
          ? "The smallest deck, --per-card 3, needs 7"
          : fmt::format("These can make {} cards with --per-card {}", plane_size(order), order + 1);
  const std::string need = fmt::format("{} symbols a card need {} pictures", per_card, needed);
  if (request.images.empty()) {
    throw Error(Error::Cause::usage,
                fmt::format("{}, and {} are built in: give a folder of your own with --images. {}",
                            need, available, possible));
  }
  throw Error(Error::Cause::input,
              located(request.images, 0,
                      fmt::format("{}, and this folder has {} (PNG, JPEG or SVG): add {} more. {}",
                                  need, available, needed - available, possible)));
}

std::vector<Symbol> load_symbols(std::uint64_t count,
                                 const std::function<Symbol(std::uint64_t)>& load,
                                 const Execution& execution) {
  std::vector<std::optional<Symbol>> loaded(count);
  std::vector<std::string> complaints(count);
  Loop(execution, count, 1, "reading pictures")
      .run([&](std::uint64_t index, std::uint64_t, unsigned) {
        try {
          loaded[index] = load(index);
        } catch (const Error& error) {
          if (error.cause() != Error::Cause::input) throw;
          complaints[index] = error.what();
        }
      });
  // All broken pictures are named at once, so that one run is enough to mend the folder.
  std::string all;
  std::vector<Symbol> symbols;
  for (std::uint64_t i = 0; i < count; ++i) {
    if (auto& symbol = loaded[i]) {
      symbols.push_back(*std::move(symbol));
    } else {
      all += (all.empty() ? "" : "\n") + complaints[i];
    }
  }
  if (!all.empty()) throw Error(Error::Cause::input, all);
  return symbols;
}

Design verified_deck(std::uint64_t order, std::uint64_t seed, const Execution& execution) {
  const ProjectivePlane plane(order);
  Design deck(Shuffled(plane, seed), execution);
  if (!verify(deck, {.as = Kind::deck}, execution).valid)
    throw std::logic_error("the deck failed its own check");
  return deck;
}

}  // namespace

CardsResult make_cards(const CardsRequest& request, const Execution& execution) {
  const std::uint64_t per_card = request.per_card.value_or(8);
  check_request(request, per_card);
  const Paper paper = paper_named(request.paper);
  CardsResult result{
      .output = request.output, .paper = std::string(paper.name), .per_card = per_card};
  const std::uint64_t order = per_card - 1;
  if (const Existence existence = plane_exists(static_cast<std::uint32_t>(order));
      existence.exists != true) {
    const auto nearest = nearest_orders(order);
    result.status = existence.exists.has_value() ? Status::no : Status::undecided;
    result.reason = fmt::format(
        "a full deck with {} symbols a card is a plane of order {}, and {}. Try --per-card {} or "
        "{}",
        per_card, order, existence.reason, nearest[0] + 1, nearest[1] + 1);
    return result;
  }

  const auto files =
      request.images.empty() ? std::vector<std::filesystem::path>() : pictures_in(request.images);
  const std::span<const Artwork> artwork = built_in_artwork();
  const std::uint64_t available = request.images.empty() ? artwork.size() : files.size();
  result.symbols = plane_size(order);
  if (available < result.symbols) too_few(request, per_card, available);
  for (std::size_t i = result.symbols; i < files.size(); ++i)
    result.left_out.push_back(files[i].filename());
  Output output(request.output, std::vector<std::string>(files.begin(), files.end()));

  const std::vector<std::uint32_t> picks = Random(request.seed).permutation(artwork.size());
  const auto load = [&](std::uint64_t index) {
    if (!files.empty()) return load_picture(files[index]);
    const std::string name(artwork[picks[index]].name);
    return make_symbol(name, draw_svg(artwork[picks[index]].svg, {}), name);
  };
  const std::vector<Symbol> symbols = load_symbols(result.symbols, load, execution);
  const Design deck = verified_deck(order, request.seed, execution);
  const CardSpace card;
  const Sheets sheets(paper.width, paper.height, card);
  const std::vector<Pose> poses = lay_out(deck, symbols, card, request.seed, execution);
  write_pdf(
      deck, symbols, poses, sheets, [&](std::string_view bytes) { output.write(bytes); },
      execution);
  output.commit();

  result.card_mm = 2 * card.radius;
  for (std::uint64_t index = 0; index < deck.block_count(); ++index) {
    const Sheets::Place place = sheets.place(index);
    CardPlacement& placement =
        result.placements.emplace_back(CardPlacement{place.page + 1, place.x, place.y});
    for (const Point point : deck[index]) placement.symbols.push_back(symbols[point].name);
  }
  return result;
}

}  // namespace fano

#else

fano::CardsResult fano::make_cards(const CardsRequest& /*request*/,
                                   const Execution& /*execution*/) {
  throw Error(Error::Cause::usage,
              "this fano cannot print cards: it was built with -DFANO_PRINT=OFF");
}

#endif
