// Sentences for what is certain: the rules that are broken, and a counterexample to each.

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano::detail::inline wording {
namespace {

std::string amount(std::uint64_t count, std::string_view noun) {
  return count <= 1 ? fmt::format("{} {}", count == 0 ? "no" : "one", noun) : counted(count, noun);
}

std::string times(std::uint64_t count) {
  return count == 2 ? "twice" : fmt::format("in {} places", count);
}

// Points that no block joins have no line of their own; the first block of each shows where they
// are.
Finding unjoined(const DesignTerms& terms, const Fault& fault, std::string message) {
  const Design& design = terms.structure().design;
  std::vector<std::uint64_t> blocks;
  std::vector<std::string> places;
  for (const Point point : fault.points) {
    std::uint64_t block = 0;
    while (block < design.block_count() && std::ranges::count(design[block], point) == 0) ++block;
    if (block < design.block_count()) blocks.push_back(block);
    places.push_back(fmt::format(
        "{} is {} {}", terms.point(point), terms.on(),
        block < design.block_count() ? terms.block(block) : amount(0, terms.block_noun())));
  }
  if (fault.points.size() == 2) message += fmt::format(" ({})", listed(places));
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
  std::string message;
  if (rule == Rule::symbol_count) {
    message = fmt::format(
        "square {} has {} where its order is {}; the rarest is {}, in row {}, column {}", square(0),
        counted(fault.found, "symbol"), n, symbol, row(0), column(0));
  } else if (rule == Rule::latin_rows) {
    message = fmt::format("row {} of square {} has {} in columns {} and {}", row(0), square(0),
                          symbol, column(0), column(1));
  } else if (rule == Rule::latin_columns) {
    message = fmt::format("column {} of square {} has {} in rows {} and {}", column(0), square(0),
                          symbol, row(0), row(1));
  } else {
    message = fmt::format(
        "squares {} and {} show {} over {} in row {}, column {} and again in row {}, column {}",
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
std::string unplaced(const DesignTerms& terms, const Fault& fault) {
  const std::string advice = option_name("method", "exact") + " shows where";
  if (fault.points.empty()) return "the random check failed, which is certain; " + advice;
  return fmt::format("{} {} is not {} exactly {} with each other {}; {}", terms.point_noun(),
                     terms.point(fault.points[0]), terms.on(),
                     amount(fault.expected, terms.block_noun()), terms.point_noun(), advice);
}

std::string sentence(const DesignTerms& terms, Rule rule, const Fault& fault) {
  const std::string_view point = terms.point_noun();
  const std::string_view block = terms.block_noun();
  const std::span<const std::uint64_t> blocks = fault.blocks;
  const auto listing = [&](std::span<const std::uint64_t> some) {
    return fault.found == 0 ? "" : ": " + terms.blocks(some, fault.found);
  };
  switch (rule) {
    case Rule::distinct_points:
      return fmt::format("{} has {}{} {}", terms.blocks(blocks),
                         fault.found == 2 ? "" : fmt::format("the {} ", point),
                         terms.points(fault.points), times(fault.found));
    case Rule::equal_blocks:
      return fmt::format("{} has {}, not {}", terms.blocks(blocks), amount(fault.found, point),
                         fault.expected);
    case Rule::joining:
      return fmt::format("{}{} {} {} {} {}{}", point, fault.points.size() == 1 ? "" : "s",
                         terms.points(fault.points),
                         fault.points.size() == 1 ? "is" : "are together", terms.on(),
                         amount(fault.found, block), listing(blocks));
    case Rule::meeting:
      return fmt::format("{} share {}{}", terms.blocks(blocks), amount(fault.found, point),
                         fault.found == 0 ? "" : ": " + terms.points(fault.points, fault.found));
    case Rule::parallel:
      return fmt::format("through point {}, {} has {}{}", terms.points(fault.points),
                         terms.block(blocks[0]), amount(fault.found, "parallel"),
                         listing(blocks.subspan(1)));
    case Rule::four_points:
      if (blocks.empty()) return fmt::format("it has only {}", counted(fault.found, point));
      return fmt::format("{} holds {} of the {} points, so three of any four are on it",
                         terms.blocks(blocks), fault.found, terms.structure().design.point_count());
    case Rule::proper_blocks:
      return fault.found < fault.expected
                 ? fmt::format("its {}s have {}, and need at least {}", block,
                               amount(fault.found, point), fault.expected)
                 : fmt::format("its {}s hold all {} {}s", block, fault.found, point);
    case Rule::point_count:
      return fmt::format("it has {}, not {}", counted(fault.found, point), fault.expected);
    case Rule::parallel_class:
      return fmt::format("in the class that starts with {}, {} {} is {} {}{}",
                         terms.block(blocks[0]), point, terms.points(fault.points), terms.on(),
                         amount(fault.found, block), listing(blocks.subspan(1)));
    default:
      return fmt::format("{} is in {} parallel classes", terms.blocks(blocks), fault.found);
  }
}

std::string pair_summary(const DesignTerms& terms, const Verdict& verdict,
                         const Violation& violation) {
  const Fault& example = violation.examples.front();
  const std::string_view point = terms.point_noun();
  const std::string_view block = terms.block_noun();
  if (violation.rule == Rule::meeting) {
    const std::string share = fmt::format("share exactly {}", amount(example.expected, point));
    const std::string rule = verdict.kind == Kind::deck ? "the deck rule" : "the meeting axiom";
    if (!violation.counted)
      return fmt::format("{} fails: some two {}s do not {}", rule, block, share);
    return fmt::format("{} fails: {} of the {} of {}s {} not {}", rule, violation.count,
                       counted(pairs_among(verdict.blocks), "pair"), block,
                       violation.count == 1 ? "does" : "do", share);
  }
  const std::size_t t = example.points.size();
  const std::string sets =
      !violation.counted && t < 2 ? "some sets of points"
      : t == 1                    ? counted(violation.count, point)
      : t == 2                    ? counted(violation.count, "pair") + " of points"
               : fmt::format("{}{} of {} points", violation.counted ? "" : "at least ",
                             counted(violation.count, "set"), t);
  return fmt::format("{} fails: {} {} not {} exactly {}",
                     verdict.kind == Kind::design ? "balance" : "the joining axiom", sets,
                     violation.count == 1 && violation.counted ? "is" : "are", terms.on(),
                     amount(example.expected, block));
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
  std::string message = sentence(terms, rule, fault);
  if (rule == Rule::joining && fault.found == 0) return unjoined(terms, fault, std::move(message));
  return terms.finding(rule_key(rule), std::move(message), fault.blocks, fault.points);
}

std::string summary_of(const DesignTerms& terms, const Verdict& verdict,
                       const Violation& violation) {
  const std::string_view point = terms.point_noun();
  const std::string_view block = terms.block_noun();
  const std::uint64_t count = violation.count;
  switch (violation.rule) {
    case Rule::joining:
    case Rule::meeting:
      return pair_summary(terms, verdict, violation);
    case Rule::distinct_points:
      return fmt::format("{} repeated within a {}", counted(count, point), block);
    case Rule::equal_blocks:
      return fmt::format("{} without exactly {}", counted(count, block),
                         counted(violation.examples[0].expected, point));
    case Rule::parallel:
      return fmt::format(
          "the parallel axiom fails: in {}{}, a line has no single parallel through a point off it",
          violation.counted ? "" : "at least ", counted(count, "case"));
    case Rule::four_points:
      return "the four-point axiom fails: there is no quadrangle, four points with no three on a "
             "line";
    case Rule::proper_blocks:
      return fmt::format("its {}s are too small or too large", block);
    case Rule::point_count:
      return fmt::format("the number of {}s is not the expected one", point);
    case Rule::parallel_class:
      return fmt::format(
          "the given classes do not resolve it: in {}, a class does not hold a {} exactly once",
          counted(count, "case"), point);
    case Rule::one_class:
      return fmt::format("{} not in exactly one parallel class", counted(count, block));
    case Rule::symbol_count:
      return fmt::format("{} with a wrong number of symbols", counted(count, "square"));
    case Rule::latin_rows:
    case Rule::latin_columns:
      return fmt::format("not Latin: {} repeated within a {}", counted(count, "symbol"),
                         violation.rule == Rule::latin_rows ? "row" : "column");
    case Rule::orthogonal:
      return fmt::format("not orthogonal: {} of symbols repeated", counted(count, "pair"));
  }
  return {};
}

}  // namespace fano::detail::inline wording
