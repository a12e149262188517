// Completion by a portfolio of two searches, whose strengths are opposite.
//
// CoverSearch covers the pairs of symbols that never meet. It assumes nothing about the plane, so
// it can prove that a completion is unique or impossible, but it is quick only while many cards are
// left. Embedding lays the cards on the lines of a known plane. It is quick while few cards are
// left, but finds only the planes that we can build. It proves that it has seen every completion
// only at the orders that have just one plane.
//
// We cannot tell beforehand which will finish first. So they take turns, with four times as many
// steps in each round. The budgets grow geometrically, so the rounds that were cut short cost
// little beside the last.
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
// A limit on the size of the answer, which is held in memory several times.
constexpr std::uint64_t most_missing_incidences = 1 << 25;
// The longest round for a question that is only an extra: which cards are common to several
// completions, or whether a deck of an order with no known plane can be refuted.
constexpr std::uint64_t steps_for_extras = 1 << 27;
// The budgets of the rounds, in steps of Effort. These are tuning values, and no answer's truth
// depends on them.
constexpr std::uint64_t first_round_steps = 1 << 20;
constexpr std::uint64_t round_growth = 4;
// How many times the round's steps the cover search gets, if at least half of the cards are there.
constexpr std::uint64_t dense_deck_factor = 32;
// Choosing the order in which to embed the cards takes about one part in so many of a round.
constexpr std::uint64_t ordering_share = 4;

class Portfolio {
 public:
  Portfolio(const Design& deck, CompletionTally& tally, bool has_common_symbol, Effort& effort)
      : deck_(&deck),
        order_(static_cast<std::uint32_t>(deck[0].size() - 1)),
        tally_(&tally),
        effort_(&effort),
        covers_(!has_common_symbol),
        embeds_(as_prime_power(order_).has_value()) {}

  // Runs rounds until the question is settled, no search is left, or the time is up.
  void run(Completion& result) {
    const bool is_open = !embeds_;
    until_stopped([&] {
      for (std::uint64_t steps = first_round_steps; !is_exhausted_ && !tally_->is_settled();
           steps *= round_growth) {
        if ((is_open || tally_->has_several()) && steps > steps_for_extras) break;
        // The cover search has given up, and the Desarguesian plane is done with. Other planes can
        // only supply a first completion.
        if (!covers_ && !embeds_ && (is_open || tally_->first() || others().empty())) {
          result.limit = Outcome::out_of_memory;
          break;
        }
        round(steps, result);
      }
    });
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
  // Gives each search that is still running its turn. Either may set `is_exhausted_`.
  void round(std::uint64_t steps, Completion& result) {
    const CompletionVisitor visit = [&](const Cards& missing) {
      tally_->add(missing);
      effort_->spend(16 * missing.size() * order_);
      return !tally_->is_settled();
    };
    // With at least half of the cards there, deduction nearly always finishes the job. So the cover
    // search gets a longer turn, which saves building a plane.
    const bool is_sparse = 2 * deck_->block_count() < plane_size(order_);
    if (covers_) {
      if (!cover_) cover_.emplace(*deck_, *effort_);
      effort_->within(is_sparse ? steps : dense_deck_factor * steps, [&] {
        const CoverSearch::End end = cover_->run(visit);
        is_exhausted_ = end == CoverSearch::End::exhausted;
        covers_ = end != CoverSearch::End::too_many_cards;
      });
    }
    if (is_exhausted_ || tally_->is_settled() || !as_prime_power(order_)) return;
    if (!embeds_ && (tally_->first() || others().empty())) return;
    // About what one greedy try of placing_order() costs.
    const std::uint64_t steps_a_try = 40 * deck_->incidence_count() + 1000;
    const auto order =
        placing_order(*deck_, steps / ordering_share / steps_a_try, random_, *effort_);
    if (embeds_) {
      if (!classical_) classical_.emplace(*deck_, Design(ProjectivePlane(order_)), *effort_);
      effort_->within(steps, [&] { embeds_ = !classical_->run(order, random_, visit); });
      is_exhausted_ = result.by_classification = !embeds_ && order_ <= largest_order_with_one_plane;
      if (embeds_) return;
    }
    // In any other plane the frames are not all alike, so one run proves nothing. We restart with
    // new random frames until there is a completion, or the steps run out.
    for (Embedding& plane : others()) {
      effort_->within(steps, [&] {
        while (!tally_->first()) plane.run(order, random_, visit);
      });
    }
  }

  // The searches in the planes that are not Desarguesian, which are built on first use.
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
  bool covers_;                // the cover search is still running
  bool embeds_;                // the embedding in the Desarguesian plane is still running
  bool is_exhausted_ = false;  // the tally has seen every completion
  std::optional<CoverSearch> cover_;
  std::optional<Embedding> classical_;
  std::optional<std::vector<Embedding>> others_;
};

// Has the verifier check the given and the added cards together. A failure is a bug of ours.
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

// Rules out what counting and the theorems on orders can, and then runs the searches.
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
        Message("{count} missing cards of {per_card} symbols are past the limit of {most} symbols",
                plane_size(order) - deck.block_count(), order + 1, most_missing_incidences));
  }
  Completion result;
  Portfolio(deck, tally, degrees[busiest] == deck.block_count(), effort).run(result);
  return result;
}

// Several completions may have the same cards as far as the named symbols go, and differ only in
// which of those cards share a new symbol. The tally then calls every card common, so we take out
// those that have a new symbol.
void settle_common(Completion& result, std::uint64_t named) {
  if (result.unique != false || !result.common || result.common->size() < result.missing.size())
    return;
  std::erase_if(*result.common,
                [&](std::size_t card) { return result.missing[card].back() >= named; });
}

// A deck of one card is a special case: it names too few symbols for the tally to tell completions
// apart. Its completion is unique if the collineations that keep a line permute the line's points
// in every way, and that holds only up to order 4.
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
    // A crowded symbol needs no search. It is on more cards than a card has symbols, so a card
    // without it could not meet them all.
    result.addable = extend(deck, effort);
    prove(deck, result.addable.cards, deck.point_count(), Kind::deck, execution);
  }
  return result;
}

// Each class of parallel lines gets a helper symbol as its point at infinity. That makes a deck,
// which is completed as a projective plane; then the helpers are taken out again.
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
