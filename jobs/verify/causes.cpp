// Puts the likely causes of a failed verification into sentences. A violation is a fact, such as
// two cards that share nothing. A cause is a guess at the mistake behind many of them, such as one
// mistyped symbol, and never changes the verdict.
//
// The verifier finds most causes from the blocks alone. This file adds those that need the text or
// the parameters: a file that is cut off, a name that is nearly another's, and a plane with too few
// lines.

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/formats/designs/designs.hpp"
#include "fano/formats/text/text.hpp"
#include "fano/jobs/verify/verify.hpp"

namespace fano::detail::verifying {
namespace {

class CauseFinder {
 public:
  CauseFinder(const DesignTerms& terms, const Verdict& verdict)
      : terms_(&terms),
        verdict_(&verdict),
        design_(&terms.structure().design),
        degrees_(design_->point_count(), 0) {
    for (const Point point : design_->incidences()) ++degrees_[point];
  }

  std::vector<Finding> all() {
    std::vector<Finding> found;
    const bool is_cut = is_cut_off();
    for (const Cause& cause : verdict_->causes) {
      const bool on_last =
          cause.type != Cause::Type::missing_block && cause.block + 1 == verdict_->blocks;
      // A cut explains faults in the last block, and missing blocks, so those are not listed too.
      if (is_cut && (on_last || cause.type == Cause::Type::missing_block || is_all_at_the_end()))
        continue;
      found.push_back(of(cause));
    }
    if (is_cut) found.push_back(cut_off());
    if (verdict_->causes.empty() || verdict_->unexplained > 0) add_near_names(found);
    if (found.empty()) add_lack_of_blocks(found);
    std::ranges::stable_sort(found, {}, line_of);
    return found;
  }

 private:
  [[nodiscard]] const Violation* violation_of(Rule rule) const {
    const auto found = std::ranges::find(verdict_->violations, rule, &Violation::rule);
    return found == verdict_->violations.end() ? nullptr : &*found;
  }

  // Whether the file seems to stop early. Its last row must have no line break, and either be short
  // or end in what is only the start of another name.
  [[nodiscard]] bool is_cut_off() const {
    const LabelledDesign& structure = terms_->structure();
    if (structure.origin.end != FileEnd::in_last_block || verdict_->blocks < 2) return false;
    const std::uint64_t last = verdict_->blocks - 1;
    if (design_->block_count() == 0) {  // the blocks streamed past
      const Violation* const uneven = violation_of(Rule::equal_blocks);
      return uneven != nullptr && uneven->examples.back().blocks[0] == last;
    }
    const std::span<const Point> row = (*design_)[last];
    if (row.size() != verdict_->usual_size || row.empty()) return row.size() < verdict_->usual_size;
    const std::string stump = structure.labels.points[row.back()];
    const auto is_longer = [&](Point point) {
      return point != row.back() && structure.labels.points[point].starts_with(stump);
    };
    if (degrees_[row.back()] == 1 && design_formats::has_words(structure.labels.points) &&
        std::ranges::any_of(design_->incidences(), is_longer))
      return true;
    return std::ranges::any_of(verdict_->causes, [&](const Cause& cause) {
      return cause.block == last && cause.add.size() == 1 && is_longer(cause.add[0]);
    });
  }

  // Whether every faulty pair among the verdict's examples has the last block in it.
  [[nodiscard]] bool is_all_at_the_end() const {
    const Violation* const pairs = violation_of(Rule::meeting);
    return pairs != nullptr && std::ranges::all_of(pairs->examples, [&](const Fault& fault) {
             return !fault.blocks.empty() && fault.blocks.back() + 1 == verdict_->blocks;
           });
  }

  [[nodiscard]] Finding cut_off() const {
    const std::uint64_t last = verdict_->blocks - 1;
    return terms_->finding(
        "cut-off",
        {"the file is cut off: it stops in the middle of {block}, with no line break",
         terms_->block(last)},
        {&last, 1}, {});
  }

  [[nodiscard]] Finding of(const Cause& cause) const {
    const DesignTerms& terms = *terms_;
    const std::span<const std::uint64_t> block(&cause.block, 1);
    switch (cause.type) {
      case Cause::Type::repeated_block:
        return terms.finding("repeated-block",
                             {"{block} is the same as {other}: is it there twice?",
                              terms.blocks(block), terms.block(cause.other)},
                             std::vector{cause.block, cause.other}, {});
      case Cause::Type::stray_block:
        return terms.finding("stray-block",
                             {"{block} does not fit with the others at all: is it a title or a "
                              "note, or from elsewhere?",
                              terms.blocks(block)},
                             block, {});
      case Cause::Type::missing_block: {
        const Message points = terms.points(cause.add);
        Finding finding =
            terms.finding("missing-block",
                          terms.choose({"the card with {symbols} is missing", points},
                                       {"the line with {points} is missing", points},
                                       {"the block with {points} is missing", points}),
                          {}, cause.add);
        finding.lines.clear();
        return finding;
      }
      case Cause::Type::unused_point: {
        const std::size_t count = cause.remove.size();
        const Message points = terms.points(cause.remove);
        return terms.finding(
            "unused-point",
            terms.choose({"no card holds the {count|symbol|symbols} {symbols}", count, points},
                         {"no line holds the {count|point|points} {points}", count, points},
                         {"no block holds the {count|point|points} {points}", count, points}),
            {}, std::span(cause.remove).first(std::min(count, Fault::max_listed)));
      }
      case Cause::Type::modular_arithmetic:
        return terms.finding("modular-arithmetic", modular_arithmetic(cause.other), {}, {});
      default:
        return wrong_points(cause);
    }
  }

  static Message modular_arithmetic(std::uint64_t n) {
    const Message slip(
        "this has the pattern of arithmetic mod {order}, which gives a plane or a deck only for a "
        "prime, and {order} is not one",
        n);
    if (as_prime_power(static_cast<std::uint32_t>(n))) {
      return clauses({{"{slip}. Order {order} needs the field GF({order})", slip, n},
                      if_offered({"{command} gives it",
                                  verb_name("generate", fmt::format("projective {}", n))})},
                     ": ");
    }
    const auto nearest = nearest_orders(n);
    return {
        "{slip}. Nor is it a prime power; the nearest orders that work are {lower} and {higher}",
        slip, nearest[0], nearest[1]};
  }

  [[nodiscard]] Message what_is_wrong(const Cause& cause) const {
    const Message block = terms_->block(cause.block);
    const Message wrong = terms_->points(cause.remove);
    const Message right = terms_->points(cause.add);
    if (cause.remove.empty()) {
      if (const auto doubled = doubled_point(cause.block))
        return {"{block} has {point} twice, and lacks {right}", block, terms_->point(*doubled),
                right};
      return {"{block} lacks {right}", block, right};
    }
    if (cause.add.empty()) return {"{block} has {wrong}, which should not be there", block, wrong};
    if (cause.remove.size() > 1 || degrees_[cause.remove[0]] != 1)
      return {"{block} has {wrong} where it should have {right}", block, wrong, right};
    return terms_->choose(
        {"{card} has {wrong}, which is on no other card: is it {right}?", block, wrong, right},
        {"{line} has {wrong}, which is on no other line: is it {right}?", block, wrong, right},
        {"{block} has {wrong}, which is in no other block: is it {right}?", block, wrong, right});
  }

  [[nodiscard]] Finding wrong_points(const Cause& cause) const {
    return with_suggestion(
        terms_->finding("wrong-points", what_is_wrong(cause), {&cause.block, 1}, cause.remove),
        cause.add);
  }

  [[nodiscard]] std::optional<Point> doubled_point(std::uint64_t block) const {
    std::vector<Point> points = design_->block(block);
    std::ranges::sort(points);
    const auto found = std::ranges::adjacent_find(points);
    return found == points.end() ? std::nullopt : std::optional(*found);
  }

  [[nodiscard]] Finding with_suggestion(Finding finding, std::span<const Point> points) const {
    const Labels& labels = terms_->structure().labels;
    for (const Point point : points) {
      finding.suggestion.push_back(labels.points[point]);
      if (labels.blocks.lines.empty() && !labels.points.lines.empty())
        finding.lines.push_back(labels.points.lines[point]);
    }
    return finding;
  }

  // Where too much is wrong for the pairs to point anywhere, spelling still can. A name that occurs
  // once, and is within an edit or two of one that occurs more often, is probably a mistyping of
  // it. Names that differ only in digits are taken to be meant.
  void add_near_names(std::vector<Finding>& found) const {
    const Names& names = terms_->structure().labels.points;
    // These two bound the time that the edit distances take.
    constexpr std::size_t most_comparisons = 100'000;
    constexpr std::size_t longest_name = 80;
    // Shorter names are too often alike by chance.
    constexpr int shortest_name = 4;
    // A name of this length or more may be two edits from the right one, and a shorter name only
    // one.
    constexpr int shortest_with_two_edits = 8;
    if (!design_formats::has_words(names) ||
        std::ranges::count(degrees_, 1) * degrees_.size() > most_comparisons)
      return;
    for (std::uint64_t block = 0; block < design_->block_count(); ++block) {
      const auto is_blamed = [&](const Cause& cause) { return cause.block == block; };
      if (std::ranges::any_of(verdict_->causes, is_blamed)) continue;
      for (const Point point : (*design_)[block]) {
        const std::string& name = names.typed[point];
        if (degrees_[point] > 1 || name.size() < shortest_name || name.size() > longest_name)
          continue;
        for (Point other = 0; other < degrees_.size(); ++other) {
          if (degrees_[other] < 2 || names.typed[other].size() > longest_name ||
              differ_in_digits_only(name, names.typed[other]) ||
              text::edit_distance(name, names.typed[other]) >
                  (name.size() < shortest_with_two_edits ? 1 : 2)) {
            continue;
          }
          found.push_back(wrong_points({.block = block, .remove = {point}, .add = {other}}));
          break;
        }
      }
    }
  }

  static bool differ_in_digits_only(std::string left, std::string right) {
    for (std::string* name : {&left, &right})
      std::erase_if(*name, [](char letter) { return letter >= '0' && letter <= '9'; });
    return left == right;
  }

  // The last resort: says so if a plane has fewer lines than the size of its lines calls for.
  void add_lack_of_blocks(std::vector<Finding>& found) const {
    const std::uint64_t k = verdict_->usual_size;
    const bool is_projective = verdict_->kind == Kind::projective_plane;
    if (k < 2 || (!is_projective && verdict_->kind != Kind::affine_plane)) return;
    const std::uint64_t order = is_projective ? k - 1 : k;
    const std::uint64_t needed = plane_size(order) - (is_projective ? 0 : 1);
    if (verdict_->blocks >= needed || verdict_->points > plane_size(order)) return;
    found.push_back({"too-few-blocks",
                     {"it has {count} of the {total} lines of a plane of order {order}: lines are "
                      "missing, or the file is cut off",
                      verdict_->blocks, needed, order}});
  }

  const DesignTerms* terms_;
  const Verdict* verdict_;
  const Design* design_;
  std::vector<std::uint32_t> degrees_;
};

}  // namespace

std::vector<Finding> likely_causes(const DesignTerms& terms, const Verdict& verdict) {
  return terms.structure().squares ? std::vector<Finding>() : CauseFinder(terms, verdict).all();
}

}  // namespace fano::detail::verifying
