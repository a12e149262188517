// Sentences for what is certain: the rules that are broken, and a counterexample to each.

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano::detail::inline wording {
namespace {

// What a block has, or what two share.
Message point_amount(const DesignTerms& terms, std::uint64_t count) {
  if (count > 1) return terms.point_count(count);
  if (terms.is_deck()) return count == 0 ? Message("no symbol") : Message("one symbol");
  return count == 0 ? Message("no point") : Message("one point");
}

// What a point is on, or in.
Message block_amount(const DesignTerms& terms, std::uint64_t count) {
  if (count > 1) return terms.block_count(count);
  return count == 0 ? terms.choose("no card", "no line", "no block")
                    : terms.choose("one card", "one line", "one block");
}

// Points that no block joins have no line of their own; the first block of each shows where they
// are.
Finding unjoined(const DesignTerms& terms, const Fault& fault, Message message) {
  const Design& design = terms.structure().design;
  std::vector<std::uint64_t> blocks;
  std::vector<Message> places;
  for (const Point point : fault.points) {
    std::uint64_t block = 0;
    while (block < design.block_count() && std::ranges::count(design[block], point) == 0) ++block;
    if (block < design.block_count()) blocks.push_back(block);
    const Message place =
        block < design.block_count() ? terms.block(block) : block_amount(terms, 0);
    places.push_back(terms.is_design()
                         ? Message("{point} is in {block}", terms.point(point), place)
                         : Message("{point} is on {line}", terms.point(point), place));
  }
  if (places.size() == 2) message = {"{fault} ({places})", message, list_of(places)};
  Finding finding =
      terms.finding(rule_key(Rule::joining), std::move(message), blocks, fault.points);
  finding.blocks.clear();
  return finding;
}

Finding of_squares(const DesignTerms& terms, Rule rule, const Fault& fault) {
  const std::uint64_t n = terms.structure().design[0].size();
  const auto square = [&](std::size_t i) { return fault.blocks[i] / (n * n) + 1; };
  const auto row = [&](std::size_t i) { return fault.blocks[i] / n % n + 1; };
  const auto column = [&](std::size_t i) { return fault.blocks[i] % n + 1; };
  const std::string symbol = terms.point(fault.points[0]);
  Message message;
  if (rule == Rule::symbol_count) {
    message = {
        "square {square} has {count|symbol} where its order is {order}; the rarest is {symbol}, in "
        "row {row}, column {column}",
        square(0),
        fault.found,
        n,
        symbol,
        row(0),
        column(0)};
  } else if (rule == Rule::latin_rows) {
    message = {"row {row} of square {square} has {symbol} in columns {first} and {second}",
               row(0),
               square(0),
               symbol,
               column(0),
               column(1)};
  } else if (rule == Rule::latin_columns) {
    message = {"column {column} of square {square} has {symbol} in rows {first} and {second}",
               column(0),
               square(0),
               symbol,
               row(0),
               row(1)};
  } else {
    message = Message(
        "squares {first} and {second} show {upper} over {lower} in row {row}, column {column} and "
        "again in row {other_row}, column {other_column}",
        square(0), square(2), symbol, terms.point(fault.points[1]), row(0), column(0), row(1),
        column(1));
  }
  std::vector<std::uint64_t> rows;
  for (const std::uint64_t cell : fault.blocks) rows.push_back(cell / n);
  Finding finding = terms.finding(rule_key(rule), std::move(message), rows, fault.points);
  finding.blocks.clear();
  return finding;
}

// What the random method can say of a file that has streamed past.
Message unplaced(const DesignTerms& terms, const Fault& fault) {
  const auto advised = [](Message claim) {
    return clauses(
        {std::move(claim), if_offered({"{option} shows where", option_name("method", "exact")})});
  };
  if (fault.points.empty()) return advised("the random check failed, which is certain");
  const std::string point = terms.point(fault.points[0]);
  const Message blocks = block_amount(terms, fault.expected);
  if (terms.is_design())
    return advised(
        {"point {point} is not in exactly {blocks} with each other point", point, blocks});
  return advised({"point {point} is not on exactly {lines} with each other point", point, blocks});
}

Message repeated_point(const DesignTerms& terms, const Fault& fault) {
  const Message block = terms.blocks(fault.blocks);
  const Message point = terms.points(fault.points);
  if (fault.found == 2) return {"{block} has {point} twice", block, point};
  if (terms.is_deck())
    return {"{card} has the symbol {symbol} in {count} places", block, point, fault.found};
  return {"{block} has the point {point} in {count} places", block, point, fault.found};
}

// Only a deck or a design breaks this rule, and only a design by blocks that are too large.
Message improper_blocks(const DesignTerms& terms, const Fault& fault) {
  if (fault.found >= fault.expected) return {"its blocks hold all {count} points", fault.found};
  const Message points = point_amount(terms, fault.found);
  if (terms.is_deck())
    return {"its cards have {symbols}, and need at least {least}", points, fault.expected};
  return {"its blocks have {points}, and need at least {least}", points, fault.expected};
}

Message sentence(const DesignTerms& terms, Rule rule, const Fault& fault) {
  const std::span<const std::uint64_t> blocks = fault.blocks;
  const std::uint64_t found = fault.found;
  const Message points = terms.points(fault.points);
  const auto listing = [&](const Message& claim, const Message& list) {
    return found == 0 ? claim : Message("{claim}: {list}", claim, list);
  };
  switch (rule) {
    case Rule::distinct_points:
      return repeated_point(terms, fault);
    case Rule::equal_blocks:
      return {"{block} has {points}, not {expected}", terms.blocks(blocks),
              point_amount(terms, found), fault.expected};
    case Rule::joining: {
      const std::size_t count = fault.points.size();
      const Message amount = block_amount(terms, found);
      return listing(
          terms.is_design()
              ? Message("{count|point|points} {points} {count|is|are together} in {blocks}", count,
                        points, amount)
              : Message("{count|point|points} {points} {count|is|are together} on {lines}", count,
                        points, amount),
          terms.blocks(blocks, found));
    }
    case Rule::meeting:
      return listing({"{blocks} share {points}", terms.blocks(blocks), point_amount(terms, found)},
                     terms.points(fault.points, found));
    case Rule::parallel: {
      const Message parallels = found == 0   ? Message("no parallel")
                                : found == 1 ? Message("one parallel")
                                             : Message("{count|parallel}", found);
      return listing({"through point {point}, {line} has {parallels}", points,
                      terms.block(blocks[0]), parallels},
                     terms.blocks(blocks.subspan(1), found));
    }
    case Rule::four_points:
      if (blocks.empty()) return {"it has only {count|point}", found};
      return {"{line} holds {count} of the {total} points, so three of any four are on it",
              terms.blocks(blocks), found, terms.structure().design.point_count()};
    case Rule::proper_blocks:
      return improper_blocks(terms, fault);
    case Rule::point_count:
      return {"it has {points}, not {expected}", terms.point_count(found), fault.expected};
    case Rule::parallel_class: {
      const Message first = terms.block(blocks[0]);
      const Message amount = block_amount(terms, found);
      return listing(
          terms.choose({"in the class that starts with {card}, symbol {symbol} is on {cards}",
                        first, points, amount},
                       {"in the class that starts with {line}, point {point} is on {lines}", first,
                        points, amount},
                       {"in the class that starts with {block}, point {point} is in {blocks}",
                        first, points, amount}),
          terms.blocks(blocks.subspan(1), found));
    }
    default:
      return {"{block} is in {count} parallel classes", terms.blocks(blocks), found};
  }
}

// Of a deck or a projective plane.
Message meeting_summary(const DesignTerms& terms, const Verdict& verdict,
                        const Violation& violation) {
  const Message shared = point_amount(terms, violation.examples.front().expected);
  if (!violation.counted) {
    if (terms.is_deck())
      return {"the deck rule fails: some two cards do not share exactly {symbols}", shared};
    return {"the meeting axiom fails: some two lines do not share exactly {points}", shared};
  }
  const std::uint64_t pairs = pairs_among(verdict.blocks);
  if (terms.is_deck())
    return {
        "the deck rule fails: {count} of the {total|pair} of cards {count|does|do} not share "
        "exactly {symbols}",
        violation.count, pairs, shared};
  return {
      "the meeting axiom fails: {count} of the {total|pair} of lines {count|does|do} not share "
      "exactly {points}",
      violation.count, pairs, shared};
}

// Of a design or a plane.
Message joining_summary(const DesignTerms& terms, const Violation& violation) {
  const Fault& example = violation.examples.front();
  const std::size_t t = example.points.size();
  const std::uint64_t count = violation.count;
  const Message sets = !violation.counted && t < 2 ? Message("some sets of points")
                       : t == 1                    ? Message("{count|point}", count)
                       : t == 2                    ? Message("{count|pair} of points", count)
                       : violation.counted
                           ? Message("{count|set} of {size} points", count, t)
                           : Message("at least {count|set} of {size} points", count, t);
  // A mere lower bound takes the plural.
  const std::uint64_t known = violation.counted ? count : 0;
  const Message blocks = block_amount(terms, example.expected);
  if (terms.is_design())
    return {"balance fails: {sets} {count|is|are} not in exactly {blocks}", sets, known, blocks};
  return {"the joining axiom fails: {sets} {count|is|are} not on exactly {lines}", sets, known,
          blocks};
}

}  // namespace

std::string_view rule_key(Rule rule) {
  constexpr std::array keys{"distinct-points", "equal-blocks", "joining",       "meeting",
                            "parallel",        "four-points",  "proper-blocks", "point-count",
                            "parallel-class",  "one-class",    "symbol-count",  "latin-rows",
                            "latin-columns",   "orthogonal"};
  return keys.at(static_cast<std::size_t>(rule));
}

Finding witness_of(const DesignTerms& terms, Rule rule, const Fault& fault,
                   const Violation& violation) {
  if (terms.structure().squares) return of_squares(terms, rule, fault);
  if (!violation.counted && fault.points.size() < 2)
    return terms.finding(rule_key(rule), unplaced(terms, fault), {}, fault.points);
  Message message = sentence(terms, rule, fault);
  if (rule == Rule::joining && fault.found == 0) return unjoined(terms, fault, std::move(message));
  return terms.finding(rule_key(rule), std::move(message), fault.blocks, fault.points);
}

Message summary_of(const DesignTerms& terms, const Verdict& verdict, const Violation& violation) {
  const std::uint64_t count = violation.count;
  switch (violation.rule) {
    case Rule::joining:
      return joining_summary(terms, violation);
    case Rule::meeting:
      return meeting_summary(terms, verdict, violation);
    case Rule::distinct_points:
      return terms.choose({"{count|symbol} repeated within a card", count},
                          {"{count|point} repeated within a line", count},
                          {"{count|point} repeated within a block", count});
    case Rule::equal_blocks:
      return {"{blocks} without exactly {points}", terms.block_count(count),
              terms.point_count(violation.examples[0].expected)};
    case Rule::parallel:
      if (violation.counted)
        return {
            "the parallel axiom fails: in {count|case}, a line has no single parallel through a "
            "point off it",
            count};
      return {
          "the parallel axiom fails: in at least {count|case}, a line has no single parallel "
          "through a point off it",
          count};
    case Rule::four_points:
      return {
          "the four-point axiom fails: there is no quadrangle, four points with no three on a "
          "line"};
    case Rule::proper_blocks:
      if (terms.is_deck()) return {"its cards are too small or too large"};
      return {"its blocks are too small or too large"};
    case Rule::point_count:
      if (terms.is_deck()) return {"the number of symbols is not the expected one"};
      return {"the number of points is not the expected one"};
    case Rule::parallel_class:
      if (terms.is_deck())
        return {
            "the given classes do not resolve it: in {count|case}, a class does not hold a symbol "
            "exactly once",
            count};
      return {
          "the given classes do not resolve it: in {count|case}, a class does not hold a point "
          "exactly once",
          count};
    case Rule::one_class:
      return {"{blocks} not in exactly one parallel class", terms.block_count(count)};
    case Rule::symbol_count:
      return {"{count|square} with a wrong number of symbols", count};
    case Rule::latin_rows:
      return {"not Latin: {count|symbol} repeated within a row", count};
    case Rule::latin_columns:
      return {"not Latin: {count|symbol} repeated within a column", count};
    case Rule::orthogonal:
      return {"not orthogonal: {count|pair} of symbols repeated", count};
  }
  return {};
}

}  // namespace fano::detail::inline wording
