// Lists the ways to split and join lines, for one size of card.
//
// The idea is that all the typed symbols form one row, and only the breaks in it are in doubt. A
// recut takes some neighbouring lines, and cuts their symbols into cards at other places. First,
// all recuts that Recut's rules allow are listed by the line at which they start. Each has a cost:
// its own, and the changes that the sizes and repeats of its cards force. A line that is left alone
// has such a cost too. One pass from the end then gives the least cost of all the lines from each
// one on, and with that bound the choices within a budget are listed with no dead ends.
#include "fano/generators/repair/detail/recut_search.hpp"

namespace fano::detail::repairs {
namespace {

// The most cards of a recut that is not exact. The ways to cut grow as a power of this number.
constexpr std::size_t most_inexact_cards = 64;
// The most changes that the cards of one recut may force.
constexpr std::uint64_t most_allowance = 5;

std::uint64_t gap_between(std::uint64_t left, std::uint64_t right) {
  return std::max(left, right) - std::min(left, right);
}

// The changes that a card needs, if `distinct` of its `size` symbols differ.
std::uint64_t forced_by(std::uint64_t size, std::uint64_t distinct, std::uint64_t per_card) {
  return std::max(size, per_card) - std::min(distinct, per_card);
}

// Slides a window over the symbols, and keeps it as long as its repeats allow.
std::uint64_t longest_stretch_of(const Design& deck) {
  const auto symbols = deck.incidences();
  std::vector<std::uint32_t> in_window(deck.point_count(), 0);
  std::uint64_t longest = 0;
  std::uint64_t repeats = 0;
  for (std::uint64_t begin = 0, end = 0; end < symbols.size(); ++end) {
    if (++in_window[symbols[end]] > 1) ++repeats;
    for (; repeats > most_allowance; ++begin) {
      if (--in_window[symbols[begin]] > 0) --repeats;
    }
    longest = std::max(longest, end + 1 - begin);
  }
  return longest;
}

}  // namespace

TypedLines::TypedLines(const Design& typed, const LineBreaks& line_breaks, const Copies& copies)
    : deck(&typed),
      breaks(&line_breaks),
      uses(typed.point_count(), 0),
      is_copy(typed.block_count(), false),
      longest_stretch(longest_stretch_of(typed)) {
  std::vector<std::uint64_t> after_use(typed.point_count(), 0);
  for (const Point symbol : typed.incidences()) {
    ++uses[symbol];
    after_last_use.push_back(after_use[symbol]);
    after_use[symbol] = after_last_use.size();
  }
  for (const Mending* dropped : {&copies.certain, &copies.likely}) {
    for (const Edit& copy : *dropped) is_copy[copy.card] = true;
  }
  for (std::uint64_t line = 0; line < typed.block_count(); ++line)
    ++lines_of_size[typed[line].size()];
}

std::vector<std::size_t> TypedLines::sizes_within(std::uint64_t changes,
                                                  std::uint64_t shared) const {
  const std::size_t longest = lines_of_size.rbegin()->first;
  // A recut card may lack a few symbols, and cuts through names give it two more at most.
  const std::uint64_t largest =
      std::max<std::uint64_t>(longest, longest_stretch + most_allowance + 2);
  std::vector<std::size_t> sizes;
  for (std::size_t size = shared + 1; size <= largest; ++size) {
    // Every line of another size needs a change, and one change deals with at most two lines or
    // two cards.
    const auto right = lines_of_size.find(size);
    const std::uint64_t on_other_lines =
        deck->incidence_count() - (right == lines_of_size.end() ? 0 : size * right->second);
    if (on_other_lines > 0 && on_other_lines <= 2 * changes * std::max(size, longest))
      sizes.push_back(size);
  }
  return sizes;
}

std::uint64_t TypedLines::forced(std::uint64_t begin, std::uint64_t end,
                                 std::size_t per_card) const {
  const auto is_first_use = [&](std::uint64_t after) { return after <= begin; };
  const auto range = std::span(after_last_use).subspan(begin, end - begin);
  return forced_by(end - begin, std::ranges::count_if(range, is_first_use), per_card);
}

RecutSearch::RecutSearch(const TypedLines& typed, std::size_t per_card, std::uint64_t shared,
                         Effort& effort)
    : typed_(&typed),
      deck_(typed.deck),
      per_card_(per_card),
      shared_(shared),
      effort_(&effort),
      options_(deck_->block_count()),
      forced_(deck_->block_count()),
      least_from_(deck_->block_count() + 1, 0) {
  const auto starts = deck_->offsets();
  std::uint64_t after_odd = deck_->block_count();
  for (std::uint64_t line = deck_->block_count(); line-- > 0;) {
    forced_[line] = typed.forced(starts[line], starts[line + 1], per_card);
    if (typed.is_copy[line]) forced_[line] = std::min<std::uint64_t>(forced_[line], 1);
    const std::uint64_t size = starts[line + 1] - starts[line];
    if (size == per_card || size == 0) after_odd = line;
    add_options_from(line, after_odd);
    least_from_[line] = forced_[line] + least_from_[line + 1];
    for (const Option& option : options_[line]) {
      least_from_[line] =
          std::min(least_from_[line], option.cost + least_from_[line + option.lines]);
    }
    effort.spend(per_card);
  }
}

// How many changes the sizes and repeats of so many cards of one recut may force.
std::uint64_t RecutSearch::allowance(std::size_t cards) const {
  constexpr std::size_t few_cards = 4;
  if (cards > few_cards) return cards <= most_inexact_cards ? 2 : 0;
  return std::clamp<std::uint64_t>(per_card_ / 2, 3, most_allowance);
}

// The lines from `first` up to `after_odd` have wrong sizes.
void RecutSearch::add_options_from(std::uint64_t first, std::uint64_t after_odd) {
  const auto starts = deck_->offsets();
  const auto size_of = [&](std::uint64_t line) { return starts[line + 1] - starts[line]; };
  const std::uint64_t lines = deck_->block_count();
  // A whole card and a single symbol may be one card with a symbol too many.
  if (first + 1 < lines && std::min(size_of(first), size_of(first + 1)) == 1 &&
      std::max(size_of(first), size_of(first + 1)) == per_card_) {
    const std::uint64_t end = starts[first + 2];
    options_[first].push_back(
        {first, 2, {{end}}, 1 + typed_->forced(starts[first], end, per_card_)});
  }
  if (after_odd == first) return;
  Option option{.first = first};
  extend(option, starts[after_odd], {});
  // Only an exact recut may be longer than extend() allows, or take in lines of the right size.
  const std::optional<Recut> exact = exact_recut(*deck_, first, per_card_, shared_);
  if (!exact || (first + exact->lines <= after_odd && exact->cards.size() <= most_inexact_cards))
    return;
  option = {first, exact->lines, {}, cost_of_recut(exact->lines, exact->cards.size())};
  for (std::size_t card = 1; card <= exact->cards.size(); ++card)
    option.cuts.push_back({starts[first] + card * per_card_});
  effort_->spend(exact->cards.size() * per_card_);
  options_[first].push_back(std::move(option));
}

// Tries each end for one more card, up to the typed symbol at `limit`.
void RecutSearch::extend(Option& option, std::uint64_t limit, Tally tally) {
  const std::uint64_t allowed = allowance(option.cuts.size() + 1);
  const std::uint64_t used = tally.forced + tally.doubtful_cuts;
  if (used > allowed || option.cuts.size() == most_inexact_cards) return;
  const std::uint64_t left = allowed - used;
  const auto starts = deck_->offsets();
  const std::uint64_t begin = option.cuts.empty() ? starts[option.first] : option.cuts.back().end;
  // A cut through a name gives the card a symbol beyond its end, so it can come one place earlier.
  const std::uint64_t fewest = std::max<std::uint64_t>(per_card_, left + 2) - left - 1;
  if (begin + fewest > limit) return;
  // Repeats rule out most sizes at once. The first symbol is left out, as it may be half a name.
  effort_->spend(fewest);
  if (typed_->forced(begin + 1, begin + fewest, fewest - 1) > left) return;
  for (std::uint64_t end = begin + fewest; end <= std::min(limit, begin + per_card_ + left);
       ++end) {
    try_cut(option, {end}, limit, tally);
    if (end >= starts[option.first + 1] || typed_->breaks->halves.empty()) continue;
    const Point symbol = deck_->incidences()[end];
    Tally with_cut = tally;
    with_cut.doubtful_cuts += typed_->uses[symbol] > 1 ? 1 : 0;
    for (const LineBreaks::Halves& halves : typed_->breaks->halves[symbol])
      try_cut(option, {end, &halves}, starts[option.first + 1], with_cut);
  }
}

// The recut is finished when a cut falls on a line break.
void RecutSearch::try_cut(Option& option, Cut cut, std::uint64_t limit, Tally tally) {
  const auto starts = deck_->offsets();
  const Cut from = option.cuts.empty() ? Cut{starts[option.first]} : option.cuts.back();
  const std::uint64_t size = cut.end - from.end + (cut.halves != nullptr ? 1 : 0);
  if (from.halves == nullptr && cut.halves == nullptr) {
    tally.forced += typed_->forced(from.end, cut.end, per_card_);
  } else {
    Card card = card_between(from, cut);
    std::ranges::sort(card);
    tally.forced += forced_by(size, std::ranges::unique(card).begin() - card.begin(), per_card_);
  }
  (size < per_card_ ? tally.lacking : tally.surplus) += gap_between(size, per_card_);
  effort_->spend(size);
  if (tally.forced + tally.doubtful_cuts > allowance(option.cuts.size() + 1)) return;
  option.cuts.push_back(cut);
  const auto next_line = std::ranges::lower_bound(starts, cut.end);
  if (*next_line == cut.end) {
    option.lines = next_line - starts.begin() - option.first;
    add_if_plausible(option, tally);
  } else {
    extend(option, limit, tally);
  }
  option.cuts.pop_back();
}

void RecutSearch::add_if_plausible(const Option& option, const Tally& tally) {
  std::uint64_t misfit = 0;
  std::uint64_t shortest = per_card_;
  for (std::uint64_t line = option.first; line < option.first + option.lines; ++line) {
    misfit += gap_between((*deck_)[line].size(), per_card_);
    shortest = std::min<std::uint64_t>(shortest, (*deck_)[line].size());
  }
  if (tally.lacking + tally.surplus >= misfit) return;
  // Otherwise a card that was only partly typed could be joined to its neighbour and deleted.
  if (option.lines > 1 && tally.surplus > 1 && 2 * tally.surplus >= shortest) return;
  Option& added = options_[option.first].emplace_back(option);
  added.cost = cost_of_recut(option.lines, option.cuts.size()) + tally.forced;
  effort_->spend(option.cuts.size());
}

Card RecutSearch::card_between(Cut from, Cut to) const {
  const auto symbols = deck_->incidences().subspan(from.end, to.end - from.end);
  Card card(symbols.begin(), symbols.end());
  if (from.halves != nullptr) card.front() = from.halves->second;
  if (to.halves != nullptr) card.push_back(to.halves->first);
  return card;
}

Recutting RecutSearch::recuts_of(const Choice& choice) const {
  Recutting recuts;
  for (const Option* option : choice) {
    Recut& made = recuts.emplace_back(Recut{option->first, option->lines});
    Cut from{deck_->offsets()[option->first]};
    for (const Cut cut : option->cuts)
      made.cards.push_back(card_between(std::exchange(from, cut), cut));
  }
  return recuts;
}

void RecutSearch::each(std::uint64_t changes, const std::function<bool(const Choice&)>& visit) {
  Choice choice;
  choose(0, changes, choice, visit);
}

// Chooses the next recut, from `line` on, or that there is none. Returns whether to go on.
bool RecutSearch::choose(std::uint64_t line, std::uint64_t left, Choice& choice,
                         const std::function<bool(const Choice&)>& visit) {
  for (; line < options_.size(); ++line) {
    if (least_from_[line] > left) return true;
    effort_->spend(1 + options_[line].size());
    for (const Option& option : options_[line]) {
      if (option.cost + least_from_[line + option.lines] > left) continue;
      choice.push_back(&option);
      const bool goes_on = choose(line + option.lines, left - option.cost, choice, visit);
      choice.pop_back();
      if (!goes_on) return false;
    }
    if (forced_[line] > left) return true;
    left -= forced_[line];
  }
  return choice.empty() || visit(choice);
}

RecutSearch::Choice RecutSearch::cheapest() const {
  Choice choice;
  for (std::uint64_t line = 0; line < options_.size(); ++line) {
    const auto best = std::ranges::find_if(options_[line], [&](const Option& option) {
      return option.cost + least_from_[line + option.lines] == least_from_[line];
    });
    if (best == options_[line].end()) continue;
    choice.push_back(&*best);
    line += best->lines - 1;
  }
  return choice;
}

std::uint64_t RecutSearch::fewest_cards() const {
  std::vector<std::uint64_t> fewest(options_.size() + 1, 0);
  for (std::uint64_t line = options_.size(); line-- > 0;) {
    fewest[line] = fewest[line + 1] + (typed_->is_copy[line] ? 0 : 1);
    for (const Option& option : options_[line])
      fewest[line] = std::min(fewest[line], option.cuts.size() + fewest[line + option.lines]);
  }
  return fewest[0];
}

}  // namespace fano::detail::repairs
