// "Invalid" needs a reading that makes sense.
//
// People's slips spoil a few pairs of cards. A misunderstanding spoils most of them, or leaves
// brackets and commas in the names. A verdict on such a reading would be about our guess, and not
// about the user's file.
#include <algorithm>
#include <map>

#include "fano/core/reshape/reshape.hpp"
#include "fano/formats/audit/audit.hpp"

namespace fano::audit {
namespace {

using Cause = Objection::Cause;

// A wrong symbol on one card in eight spoils less than this share of the pairs, in any size of
// deck.
constexpr double share_of_slips = 0.25;

std::ptrdiff_t count_of(const std::string& name, std::string_view signs) {
  return std::ranges::count_if(name, [&](char sign) { return signs.find(sign) != signs.npos; });
}

// Nobody calls a symbol "(1" or "owl]".
bool has_stray_bracket(const std::string& name) {
  return count_of(name, "([{") != count_of(name, ")]}");
}

// "Adler, Mia" and "3+4=7" may be symbols. They may also be a card that was not cut up, as "2 4 9"
// is.
bool may_be_notation(const std::string& name) {
  return count_of(name, ",;|=<>{}[]\\\"") > 0 ||
         (count_of(name, " ") > 0 &&
          std::ranges::count(tokens_of(name), Token::Kind::number, &Token::kind) > 1);
}

// The share of the blocks that pass `test`.
template <typename Test>
double share_of_blocks(const Design& design, Test test) {
  double passing = 0;
  for (std::uint64_t block = 0; block < design.block_count(); ++block)
    passing += test(design[block]) ? 1 : 0;
  return passing / static_cast<double>(std::max<std::uint64_t>(design.block_count(), 1));
}

// A name that passes `test`, if most blocks have one.
std::optional<std::string> name_on_most_blocks(const Design& design, const Names& symbols,
                                               bool (*test)(const std::string&)) {
  std::vector<bool> passes;
  for (const std::string& name : symbols.typed) passes.push_back(test(name));
  const auto first = std::ranges::find(passes, true);
  if (first == passes.end()) return std::nullopt;
  const auto has_one = [&](std::span<const Point> block) {
    return std::ranges::any_of(block, [&](Point point) -> bool { return passes[point]; });
  };
  if (share_of_blocks(design, has_one) <= 0.5) return std::nullopt;
  return symbols.typed[first - passes.begin()];
}

// A symbol twice on a card is a slip. On every third card, it shows rows of another kind, such as
// those of an orthogonal array.
bool often_repeats_points(const Design& design) {
  const auto repeats = [](std::span<const Point> block) {
    // A long block shows its repeats in its first points, and this keeps the test linear.
    const auto start = block.first(std::min<std::size_t>(block.size(), 16));
    return std::ranges::any_of(start,
                               [&](Point point) { return std::ranges::count(start, point) > 1; });
  };
  return design.block_count() > 3 && share_of_blocks(design, repeats) > 1.0 / 3;
}

// The rest of this part applies one idea: text that the rows share in one place frames them, and is
// no symbol. Fewer rows than this share text by chance.
constexpr std::uint64_t fewest_framed = 3;

enum class Place : std::uint8_t { first, second, last };

std::size_t index_of(Place place, std::span<const Point> block) {
  return place == Place::last ? block.size() - 1 : static_cast<std::size_t>(place);
}

// Whether every row has the same whole cell there, as "Ticket 7 1 2 4" and "Ann vs Bob" have.
bool is_constant(const Design& design, Place place) {
  for (std::uint64_t row = 0; row < design.block_count(); ++row) {
    const std::span<const Point> block = design[row];
    if (block.size() < 2 || block[index_of(place, block)] != design[0][index_of(place, design[0])])
      return false;
  }
  return design.block_count() >= fewest_framed;
}

// A name whose cell holds a part of the frame, as in "has points 1, 2, 4" or "owl, cup (worn)".
struct FramedName {
  std::string name;
  // A frame with punctuation and a space is a remark. Then even a valid reading proves nothing,
  // since the remarks may be all that tells two symbols apart.
  bool is_remark = false;
};

// Looks for a token that three quarters of the rows have in their name at `place`, and few of
// their other names have. Tokens are counted with their repeats, so that "a.png." differs from
// "b.png".
std::optional<FramedName> framed_name(const Design& design, const Names& symbols, Place place) {
  if (design.block_count() < fewest_framed) return std::nullopt;
  struct Count {
    std::uint64_t there = 0, elsewhere = 0;
    Point example = 0;
  };
  std::vector<Count> of_name(symbols.typed.size());
  std::map<std::pair<std::string_view, std::ptrdiff_t>, Count> of_token;
  const auto count_tokens = [&](std::uint64_t Count::* where) {
    for (Point point = 0; point < of_name.size(); ++point) {
      if (of_name[point].*where == 0) continue;
      const std::vector<Token> tokens = tokens_of(symbols.typed[point]);
      std::map<std::string_view, std::ptrdiff_t> seen;
      for (const Token& token : tokens) {
        const std::pair key(token.text, ++seen[token.text]);
        if (where == &Count::there ? tokens.size() == 1 : !of_token.contains(key)) continue;
        of_token.try_emplace(key, Count{.example = point}).first->second.*where +=
            of_name[point].*where;
      }
    }
  };
  for (std::uint64_t row = 0; row < design.block_count() && !of_name.empty(); ++row) {
    if (!design[row].empty()) ++of_name[design[row][index_of(place, design[row])]].there;
  }
  count_tokens(&Count::there);
  std::erase_if(of_token, [&](const auto& token) {
    return 4 * token.second.there < 3 * design.block_count();
  });
  if (of_token.empty()) return std::nullopt;
  for (const Point point : design.incidences()) ++of_name[point].elsewhere;
  for (Count& count : of_name) count.elsewhere -= count.there;
  count_tokens(&Count::elsewhere);

  const std::uint64_t other_cells = design.incidence_count() - design.block_count();
  std::optional<FramedName> found;
  for (const auto& [token, count] : of_token) {
    // One symbol may well be first on most cards, so the token must come in several names.
    if (4 * count.elsewhere >= other_cells || of_name[count.example].there == count.there) continue;
    const std::string& name = symbols.typed[count.example];
    const bool is_set_off =
        tokens_of(token.first)[0].kind == Token::Kind::sign && count_of(name, " ") > 0;
    if (!found || is_set_off) found = {name, is_set_off};
  }
  return found;
}

// A name which shows that the cells were cut in the wrong places.
std::optional<std::string> misread_name(const Design& design, const Names& symbols,
                                        const std::function<Faults()>& faults) {
  if (auto name = name_on_most_blocks(design, symbols, has_stray_bracket)) return name;
  for (const Place place : {Place::first, Place::last}) {
    const std::optional<FramedName> framed = framed_name(design, symbols, place);
    if (framed && (framed->is_remark || !faults().is_valid)) return framed->name;
  }
  return std::nullopt;
}

// The rows of matrices that were run together repeat each other, which those of one seldom do.
bool has_many_twins(const Design& design) {
  if (design.point_count() < 2 * design.block_count()) return false;
  const Design rows = dual(design);
  const auto twins = std::ranges::count_if(
      detail::repeated_blocks(rows), [&](const auto& pair) { return rows[pair.first].size() > 2; });
  return 10 * static_cast<std::uint64_t>(twins) > design.point_count();
}

}  // namespace

std::optional<Objection> audit_sense(const Design& design, const Names& symbols,
                                     const Guesswork& guesswork,
                                     const std::function<Faults()>& faults) {
  if (guesswork.of_names && design.block_count() == 1 &&
      design.incidence_count() > 2 * design.point_count())
    return Objection{Cause::too_little_left};
  if (guesswork.of_layout && design.incidence_count() == 3 * design.block_count() &&
      is_constant(design, Place::second))
    return Objection{Cause::punctuation, 0, symbols[design[0][1]]};
  if ((guesswork.of_layout || guesswork.of_names) && often_repeats_points(design) &&
      !faults().are_of_line_breaks)
    return Objection{Cause::unexplained};
  std::optional<std::string> notation;
  if (guesswork.of_names) {
    if (const auto name = misread_name(design, symbols, faults))
      return Objection{Cause::punctuation, 0, *name};
    notation = name_on_most_blocks(design, symbols, may_be_notation);
  }
  // Where few symbols come twice, a deck is valid as easily by chance: any one line is.
  const bool is_loose = 3 * design.point_count() > 2 * design.incidence_count();
  if (notation && is_loose) return Objection{Cause::punctuation, 0, *notation};
  const bool has_twins = guesswork.of_extent && has_many_twins(design);
  const bool is_guessed = guesswork.of_layout ||
                          (guesswork.of_names && design.block_count() > fewest_framed &&
                           (is_constant(design, Place::first) || is_constant(design, Place::last)));
  const bool is_suspect = is_guessed && (guesswork.is_judged || is_loose);
  if (!notation && !has_twins && !is_suspect) return std::nullopt;

  const Faults found = faults();
  // Where nearly every pair is faulty, some explanation can always be found.
  if (found.is_valid || (found.are_explained && found.share <= 1 - share_of_slips))
    return std::nullopt;
  if (notation) return Objection{Cause::punctuation, 0, *notation};
  if (found.are_of_line_breaks) return std::nullopt;
  // Among a few cards, one slip spoils a larger share, but can be checked at a glance.
  constexpr std::uint64_t few_faults = 3;
  const bool are_few =
      found.count <= few_faults && (found.share <= 2 * share_of_slips || design.block_count() < 3);
  if (are_few || found.share <= share_of_slips) return std::nullopt;
  return Objection{has_twins ? Cause::twins : Cause::unexplained};
}

}  // namespace fano::audit
