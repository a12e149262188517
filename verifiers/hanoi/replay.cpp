// Plays a written list of moves, and finds the first that is illegal and the first that is wasted.
//
// Each peg is a linked list of discs, so a move is checked and made in constant time.
//
// A move is wasted if it is on no shortest way to the goal. The moves made, plus the fewest still
// needed, start at the optimum and can never go down. So that costly sum is worked out only now and
// then, and if it has risen, the first move that raised it is found by bisection.

#include <utility>

#include "fano/core/messages/messages.hpp"
#include "fano/verifiers/hanoi/hanoi.hpp"

namespace fano::detail::hanoi {
namespace {

using Kind = Place::Kind;

constexpr std::size_t moves_between_checks = 1 << 14;

}  // namespace

Replay::Replay(Puzzle puzzle, Numbering numbering, SearchLimits limits, const Execution& execution)
    : puzzle_(std::move(puzzle)),
      numbering_(numbering),
      limits_(limits),
      execution_(&execution),
      optimum_(bounds_of(puzzle_, limits, execution)),
      state_(puzzle_.from),
      tops_(puzzle_.pegs, no_disc),
      below_(state_.size()),
      is_looking_for_waste_(optimum_.is_exact()),
      checkpoint_(state_) {
  for (auto disc = static_cast<std::uint32_t>(state_.size()); disc-- > 0;)
    below_[disc] = std::exchange(tops_[state_[disc]], disc);
}

// Throws a Refusal. The words are made here, so that the checks of each move stay small.
void Replay::refuse(Breach breach, const WrittenMove& written, Peg peg, std::uint32_t disc,
                    std::uint32_t other) const {
  const bool has_numbers = written.to.kind == Kind::peg_number || written.to.kind == Kind::none;
  const std::string name =
      has_numbers ? std::to_string(peg + numbering_.first_peg) : letters_of({peg});
  disc += numbering_.first_disc;
  other += numbering_.first_disc;
  switch (breach) {
    case Breach::empty_peg:
      throw Refusal{{"peg {peg} is empty", name}};
    case Breach::not_on_peg:
      throw Refusal{{"disc {disc} is not on peg {peg}", disc, name}};
    case Breach::not_on_top:
      throw Refusal{{"disc {disc} is not on top of peg {peg}; disc {top} is", disc, name, other}};
    case Breach::same_peg:
      throw Refusal{{"disc {disc} is on peg {peg} already", disc, name}};
    case Breach::on_smaller:
      throw Refusal{
          {"disc {disc} cannot go on the smaller disc {smaller}, on peg {peg}", disc, other, name}};
    case Breach::not_underneath:
      throw Refusal{{"disc {disc} is not the one underneath, on peg {peg}", disc, name}};
    case Breach::two_pegs:
      throw Refusal{{"it names peg {peg} and another for one place", name}};
    case Breach::not_bare:
      break;
  }
  throw Refusal{{"it names the bare peg {peg} as what lies underneath, but disc {disc} is there",
                 name, disc}};
}

void Replay::refuse_name(Place place) const {
  if (place.kind == Kind::disc)
    throw Refusal{{"there is no disc {disc} among {count|disc}", place.value, state_.size()}};
  if (place.kind == Kind::peg_letter) {
    throw Refusal{{"there is no peg {peg} among {count} pegs that start at A; see {option}",
                   std::string(1, letter_of(place.value)), puzzle_.pegs, option_name("pegs")}};
  }
  throw Refusal{{"there is no peg {peg} among {count} pegs that count from {first}; see {option}",
                 place.value, puzzle_.pegs, numbering_.first_peg, option_name("pegs")}};
}

inline std::uint32_t Replay::disc_of(Place place) const {
  const std::uint32_t first = numbering_.first_disc;
  if (place.value >= first && place.value - first < state_.size()) return place.value - first;
  if (place.value != Place::last || state_.empty()) refuse_name(place);
  return static_cast<std::uint32_t>(state_.size() - 1);
}

inline Peg Replay::peg_of(Place place) const {
  if (place.kind == Kind::disc) return state_[disc_of(place)];
  const std::uint32_t first = place.kind == Kind::peg_letter ? 0 : numbering_.first_peg;
  if (place.value >= first && place.value - first < puzzle_.pegs)
    return static_cast<Peg>(place.value - first);
  if (place.value != Place::last) refuse_name(place);
  return static_cast<Peg>(puzzle_.pegs - 1);
}

// Checks what the list says lies under the disc, if it says anything, against the true `below`.
inline void Replay::check_below(Place place, Peg peg, std::uint32_t below,
                                const WrittenMove& written) const {
  if (place.kind == Kind::disc) {
    if (disc_of(place) != below) refuse(Breach::not_underneath, written, peg, disc_of(place));
  } else if (place.kind != Kind::none) {
    if (peg_of(place) != peg) refuse(Breach::two_pegs, written, peg);
    if (below != no_disc) refuse(Breach::not_bare, written, peg, below);
  }
}

// Fills in what the written move leaves out. Throws a Refusal if it is illegal or contradicts
// itself.
inline Move Replay::resolved(const WrittenMove& written) const {
  const Peg from = peg_of(written.from.kind != Kind::none ? written.from : written.disc);
  const Peg to = peg_of(written.to.kind != Kind::none ? written.to : written.to_below);
  const std::uint32_t disc = tops_[from];
  if (disc == no_disc) refuse(Breach::empty_peg, written, from);
  if (written.disc.kind != Kind::none) {
    const std::uint32_t named = disc_of(written.disc);
    if (state_[named] != from) refuse(Breach::not_on_peg, written, from, named);
    if (named != disc) refuse(Breach::not_on_top, written, from, named, disc);
  }
  if (from == to) refuse(Breach::same_peg, written, from, disc);
  check_below(written.from_below, from, below_[disc], written);
  check_below(written.to_below, to, tops_[to], written);
  if (tops_[to] < disc) refuse(Breach::on_smaller, written, to, disc, tops_[to]);
  return {disc, from, to};
}

bool Replay::play(std::span<const WrittenMove> moves) {
  for (const WrittenMove& written : moves) {
    Move move;
    try {
      move = resolved(written);
    } catch (const Refusal& refusal) {
      illegal_ = {played_ + 1, written.line, refusal.reason};
      return false;
    }
    tops_[move.from] = below_[move.disc];
    below_[move.disc] = std::exchange(tops_[move.to], move.disc);
    state_[move.disc] = move.to;
    ++played_;
    if (!is_looking_for_waste_) continue;
    recent_.emplace_back(move, written.line);
    if (recent_.size() == moves_between_checks) look_for_waste();
  }
  return true;
}

Bounds Replay::distance_from(const State& state) const {
  // A search can only confirm what is known for three pegs.
  const SearchLimits limits = puzzle_.pegs == 3 ? SearchLimits() : limits_;
  return bounds_of({puzzle_.pegs, state, puzzle_.to}, limits, *execution_);
}

void Replay::look_for_waste() {
  const std::uint64_t before = played_ - recent_.size();
  // Whether one of the first `count` recent moves is wasted; empty where the bounds do not tell.
  const auto has_waste = [&](std::size_t count) -> std::optional<bool> {
    State state = checkpoint_;
    for (std::size_t i = 0; i < count; ++i) state[recent_[i].first.disc] = recent_[i].first.to;
    const Bounds rest = distance_from(state);
    if (rest.lower.moves + before + count > optimum_.upper.moves) return true;
    return rest.upper.moves + before + count == optimum_.lower.moves ? std::optional(false)
                                                                     : std::nullopt;
  };
  std::size_t sound = 0;
  std::size_t wasteful = recent_.size();
  std::optional<bool> answer = has_waste(wasteful);
  // The looking ends with the first wasted move, and also as soon as the bounds leave it in doubt.
  is_looking_for_waste_ = answer == false;
  while (!is_looking_for_waste_ && answer && sound + 1 < wasteful) {
    const std::size_t middle = (sound + wasteful) / 2;
    answer = has_waste(middle);
    (answer == true ? wasteful : sound) = middle;
  }
  if (!is_looking_for_waste_ && answer) wasted_ = {before + wasteful, recent_[wasteful - 1].second};
  checkpoint_ = state_;
  recent_.clear();
}

std::optional<NotedMove> Replay::first_wasted() {
  if (is_looking_for_waste_ && !recent_.empty()) look_for_waste();
  return wasted_;
}

}  // namespace fano::detail::hanoi
