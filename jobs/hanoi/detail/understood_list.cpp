// Reads a list of moves, and infers what the user did not say of its puzzle.
#include "fano/jobs/hanoi/detail/understood_list.hpp"

#include <bit>

#include "fano/jobs/inputs/inputs.hpp"

namespace fano::detail::hanoi {
namespace {

// Throws Error for options that make no sense. More than three names also set the number of pegs.
HanoiVerifyRequest checked(HanoiVerifyRequest request) {
  if (request.first_peg > 1U) refuse_usage("pegs count from 0 or from 1");
  const std::vector<std::string>& names = request.peg_names;
  if (request.puzzle.pegs == 3 && names.size() > 3) request.puzzle.pegs = names.size();
  if (request.puzzle.pegs < 3 || request.puzzle.pegs > most_pegs)
    refuse_usage(fmt::format("expected 3 to {} pegs, found {}", most_pegs, request.puzzle.pegs));
  if (!names.empty() && names.size() != request.puzzle.pegs)
    refuse_usage(fmt::format("{} expects a name for each of the {} pegs, found {}",
                             option_name("peg-names"), request.puzzle.pegs, names.size()));
  for (const std::string& name : names) {
    if (name.empty() ||
        !std::all_of(std::ranges::find_if_not(name, text::is_letter), name.end(), text::is_digit))
      refuse_usage(fmt::format(
          "{} expects each name to be a word, a number or a word with a number, as T1 is; found {}",
          option_name("peg-names"), in_quotes(name)));
    if (std::ranges::count(names, lower_case(name), lower_case) > 1)
      refuse_usage(fmt::format("{} has {} twice", option_name("peg-names"), in_quotes(name)));
  }
  return request;
}

MoveText text_of(const HanoiVerifyRequest& request, const Execution& execution) {
  MoveText text;
  inputs::with_text(request.moves, request.reading.encoding, execution, [&](text::Input& input) {
    text = read_move_list(input, request.peg_names, execution);
  });
  return text;
}

// The largest disc that is named, or else the most that are ever off the first peg at once.
std::uint64_t discs_shown(const UnderstoodList& list, Peg start) {
  const MoveSpool& moves = list.text.list.moves;
  const Numbering numbering = list.numbering;
  const auto [least, greatest] = moves.disc_range();
  const std::int64_t named = least <= greatest ? greatest + 1 - numbering.first_disc : 0;
  if (named > 0 && !moves.has_unnamed_discs()) return named;
  const auto is_start = [&](Place place) {
    return place.kind != Place::Kind::none &&
           place.value == start + (place.kind == Place::Kind::peg_number ? numbering.first_peg : 0);
  };
  std::int64_t off = 0;
  std::int64_t most = std::max<std::int64_t>(named, 1);
  moves.for_each({[&](std::span<WrittenMove> some) {
    list.places.apply(some);
    for (const WrittenMove& move : some) {
      off += (is_start(move.from) ? 1 : 0) - (is_start(move.to) ? 1 : 0);
      most = std::max(most, off);
    }
    return true;
  }});
  return most;
}

Puzzle puzzle_for(const UnderstoodList& list) {
  HanoiPuzzle asked = list.request.puzzle;
  const std::uint64_t moves = list.text.list.moves.size();
  const bool has_states = !asked.from.empty() || !asked.to.empty();
  if (list.are_discs_given || (has_states && moves == 0)) return puzzle_of(asked);
  if (moves == 0)
    list.refuse(0, "has no moves to count the discs by; give " + option_name("discs"));
  asked.discs = 1;
  asked.discs = discs_shown(list, puzzle_of(asked).from[0]);
  // A list that is shorter than its count line says may have stopped at a smaller tower. A count of
  // 2^n - 1 is that of n discs on three pegs, so at least n are assumed.
  const std::uint64_t declared = list.text.declared.value_or(0);
  if (declared > moves && asked.pegs == 3 && std::has_single_bit(declared + 1))
    asked.discs = std::max<std::uint64_t>(*asked.discs, std::bit_width(declared));
  if (*asked.discs > most_discs)
    list.refuse(0, fmt::format("shows more discs than the limit of {}", most_discs));
  return puzzle_of(asked);
}

}  // namespace

UnderstoodList::UnderstoodList(const HanoiVerifyRequest& asked, const Execution& execution)
    : request(checked(asked)),
      text(text_of(request, execution)),
      places(text, request),
      are_discs_given(asked.puzzle.discs || asked.puzzle.from.size() > 1 ||
                      asked.puzzle.to.size() > 1) {
  const MoveSpool& moves = text.list.moves;
  const bool has_peg_zero = moves.has_peg({Place::Kind::peg_number, 0});
  numbering = {static_cast<std::uint32_t>(request.first_peg.value_or(has_peg_zero ? 0 : 1)),
               moves.disc_range().first == 0 ? 0U : 1U};
  puzzle = puzzle_for(*this);
}

Message UnderstoodList::pegs_of(const State& state) const {
  constexpr std::size_t most_shown = 64;
  if (state.size() > most_shown) return Message::verbatim(in_quotes(letters_of(state)));
  std::vector<Message> piles;
  for (unsigned peg = 0; peg < puzzle.pegs; ++peg) {
    std::string discs;
    for (std::size_t disc = state.size(); disc-- > 0;) {
      if (state[disc] == peg) discs += fmt::format(" {}", disc + numbering.first_disc);
    }
    const std::string letter(1, letter_of(peg));
    piles.push_back(discs.empty() ? Message("{peg}: empty", letter)
                                  : Message::verbatim(fmt::format("{}:{}", letter, discs)));
  }
  return {"{letters} ({pegs})", letters_of(state), Message::joined(std::move(piles), "; ")};
}

}  // namespace fano::detail::hanoi
