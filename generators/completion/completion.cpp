// Two searches take turns, with four times the steps in each round. Covering the pairs is quick
// while many cards are left, and knows nothing of planes. Embedding is quick while few are, and
// finds only the planes that we can build.
#include "fano/generators/completion/completion.hpp"

#include "fano/core/messages/messages.hpp"
#include "fano/generators/completion/detail/embedding.hpp"
#include "fano/generators/completion/detail/tally.hpp"
#include "fano/generators/planes.hpp"
#include "fano/generators/planes/planes.hpp"
#include "fano/verifiers/existence.hpp"
#include "fano/verifiers/verify.hpp"

namespace fano::detail::completion {
namespace {

using Outcome = Completion::Outcome;

// Up to here every plane is Desarguesian; Hall, Swift and Walker settled order 8 in 1956.
constexpr std::uint64_t largest_order_with_one_plane = 8;
constexpr std::uint64_t most_missing_incidences = 1 << 25;
// For what is only an extra: the common cards, or refuting a deck of an open order.
constexpr std::uint64_t steps_for_extras = 1 << 27;

class Portfolio {
 public:
  Portfolio(const Design& deck, CompletionTally& tally, bool has_common_symbol, Effort& effort)
      : deck_(&deck),
        order_(static_cast<std::uint32_t>(deck[0].size() - 1)),
        tally_(&tally),
        effort_(&effort),
        covers_(!has_common_symbol),
        embeds_(as_prime_power(order_).has_value()) {}

  void run(Completion& result) {
    const bool is_open = !embeds_;
    try {
      for (std::uint64_t steps = 1 << 20; !is_exhausted_ && !tally_->is_settled(); steps *= 4) {
        if ((is_open || tally_->has_several()) && steps > steps_for_extras) break;
        if (!covers_ && !embeds_ && (is_open || tally_->first() || others().empty())) {
          result.limit = Outcome::out_of_memory;
          break;
        }
        round(steps, result);
      }
    } catch (const Error& error) {
      if (error.cause() != Error::Cause::stopped) throw;
    }
    if (cover_) result.deductions = cover_->deductions();
    if (tally_->first()) {
      result.missing = *tally_->first();
      if (is_exhausted_ || tally_->has_several()) result.unique = !tally_->has_several();
      if (is_exhausted_ || tally_->is_settled()) result.common = tally_->common();
    } else if (const auto pair = cover_ ? cover_->dead_pair() : std::nullopt) {
      result.outcome = Outcome::dead_pair;
      result.witnesses.assign(pair->begin(), pair->end());
    } else {
      result.outcome = is_exhausted_ ? Outcome::exhausted
                       : is_open     ? Outcome::open_order
                                     : result.limit;
    }
  }

 private:
  void round(std::uint64_t steps, Completion& result) {
    const CompletionVisitor visit = [&](const Cards& missing) {
      tally_->add(missing);
      effort_->spend(16 * missing.size() * order_);
      return !tally_->is_settled();
    };
    // With most cards there, the deductions all but surely do, and a plane need not be built.
    const bool is_sparse = 2 * deck_->block_count() < plane_size(order_);
    if (covers_) {
      if (!cover_) cover_.emplace(*deck_, *effort_);
      effort_->within(is_sparse ? steps : 32 * steps, [&] {
        const CoverSearch::End end = cover_->run(visit);
        is_exhausted_ = end == CoverSearch::End::exhausted;
        covers_ = end != CoverSearch::End::too_many_cards;
      });
    }
    if (is_exhausted_ || tally_->is_settled() || !as_prime_power(order_)) return;
    if (!embeds_ && (tally_->first() || others().empty())) return;
    const std::uint64_t steps_a_try = 40 * deck_->incidence_count() + 1000;
    const auto order = placing_order(*deck_, steps / 4 / steps_a_try, random_, *effort_);
    if (embeds_) {
      if (!classical_) classical_.emplace(*deck_, Design(ProjectivePlane(order_)), *effort_);
      effort_->within(steps, [&] { embeds_ = !classical_->run(order, random_, visit); });
      is_exhausted_ = result.by_classification = !embeds_ && order_ <= largest_order_with_one_plane;
      if (embeds_) return;
    }
    for (Embedding& plane : others()) {
      effort_->within(steps, [&] {
        while (!tally_->first()) plane.run(order, random_, visit);
      });
    }
  }

  std::vector<Embedding>& others() {
    if (!others_) {
      others_.emplace();
      for (Design& plane : planes::other_planes(order_))
        others_->emplace_back(*deck_, std::move(plane), *effort_);
    }
    return *others_;
  }

  const Design* deck_;
  std::uint32_t order_;
  CompletionTally* tally_;
  Effort* effort_;
  Random random_{0};
  bool covers_;
  bool embeds_;
  bool is_exhausted_ = false;
  std::optional<CoverSearch> cover_;
  std::optional<Embedding> classical_;
  std::optional<std::vector<Embedding>> others_;
};

void prove(const Design& given, const Cards& added, std::uint64_t points, Kind kind,
           const Execution& execution) {
  FlatBlocks whole{.point_count = points};
  for (std::uint64_t card = 0; card < given.block_count(); ++card) whole.add_block(given[card]);
  for (const Card& card : added) {
    whole.add_block(card);
    whole.point_count = std::max<std::uint64_t>(whole.point_count, card.back() + 1);
  }
  // What was found in time is checked even if that takes longer.
  if (!verify(Design(std::move(whole)), {.as = kind}, {.threads = execution.threads}).valid)
    fail_own_check("the completed deck failed its own check");
}

Completion search(const Design& deck, CompletionTally tally, Effort& effort) {
  const std::uint64_t order = deck[0].size() - 1;
  std::vector<std::uint64_t> degrees(deck.point_count(), 0);
  for (const Point symbol : deck.incidences()) ++degrees[symbol];
  const auto busiest = static_cast<Point>(std::ranges::max_element(degrees) - degrees.begin());
  if (degrees[busiest] > order + 1) return {Outcome::crowded_symbol, {busiest}};
  if (plane_exists(static_cast<std::uint32_t>(order)).exists == false) return {Outcome::no_plane};
  if (deck.point_count() > plane_size(order)) return {Outcome::too_many_symbols};
  if (plane_size(order) - deck.block_count() > most_missing_incidences / (order + 1)) {
    throw Error(
        Error::Cause::limit,
        fmt::format("{} missing cards of {} symbols are past the limit of {} symbols",
                    plane_size(order) - deck.block_count(), order + 1, most_missing_incidences));
  }
  Completion result;
  Portfolio(deck, tally, degrees[busiest] == deck.block_count(), effort).run(result);
  return result;
}

// Completions may differ only in which cards share their new symbols. Those are then not common.
void settle_common(Completion& result, std::uint64_t named) {
  if (result.unique != false || !result.common || result.common->size() < result.missing.size())
    return;
  std::erase_if(*result.common,
                [&](std::size_t card) { return result.missing[card].back() >= named; });
}

// One card leaves too few named symbols to tell completions apart by. The collineations that keep a
// line permute its points in every way only up to order 4.
void settle_lone_card(Completion& result, std::uint64_t order) {
  result.unique = order <= 4;
  if (order > 4) result.common.emplace();
}

}  // namespace

Completion complete_deck(const Design& deck, const Execution& execution) {
  const Execution limited = with_default_deadline(execution);
  Effort effort(limited, "searching");
  Completion result =
      search(deck, CompletionTally(deck, static_cast<Point>(deck.point_count()), 0), effort);
  if (result.outcome == Outcome::found) {
    prove(deck, result.missing, deck.point_count(), Kind::projective_plane, execution);
    settle_common(result, deck.point_count());
    if (deck.block_count() == 1) settle_lone_card(result, deck[0].size() - 1);
  } else if (result.outcome != Outcome::out_of_time && result.outcome != Outcome::crowded_symbol) {
    // A card without a crowded symbol could not meet all those with it, so that case needs no
    // search.
    result.addable = extend(deck, effort);
    prove(deck, result.addable.cards, deck.point_count(), Kind::deck, execution);
  }
  return result;
}

Completion complete_affine(const Design& lines, const Execution& execution) {
  const std::uint64_t order = lines[0].size();
  const auto named = static_cast<Point>(lines.point_count());
  const auto helpers = static_cast<Point>(order + 1);
  if (named > order * order) return {Outcome::too_many_symbols};
  const Parallelism parallelism = parallelism_of(lines);
  if (!parallelism.obstacle.empty()) return {Outcome::not_parallel, parallelism.obstacle};
  if (parallelism.classes > helpers) return {Outcome::too_many_classes};
  const Design deck = with_line_at_infinity(lines, parallelism);
  const Execution limited = with_default_deadline(execution);
  Effort effort(limited, "searching");
  Completion result = search(deck, CompletionTally(deck, named, helpers), effort);
  const auto drop_infinity = [&](Card& card) {
    std::erase_if(card, [&](Point point) { return point >= named && point < named + helpers; });
    for (Point& point : card) point -= point >= named ? helpers : 0;
  };
  std::ranges::for_each(result.missing, drop_infinity);
  for (Deduction& deduction : result.deductions) drop_infinity(deduction.card);
  if (result.outcome != Outcome::found) return result;
  prove(lines, result.missing, named, Kind::affine_plane, execution);
  settle_common(result, named);
  if (lines.block_count() == 1) settle_lone_card(result, order);
  return result;
}

}  // namespace fano::detail::completion
