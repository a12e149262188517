// From a request to a recipe, and from a recipe to its blocks or to the reason why there are none.
#include "fano/jobs/generate/generate.hpp"

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/generators/planes/planes.hpp"
#include "fano/jobs/verify/verify.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano {
namespace {

using namespace detail;
using generating::SpreadLines;

void require(bool holds, const std::string& complaint) {
  if (!holds) refuse_usage(complaint);
}

Card base_block(std::string text, std::uint64_t modulus, bool counts_from_one) {
  const auto is_punctuation = [](char letter) {
    return std::string_view(",;[](){}").find(letter) != std::string_view::npos;
  };
  std::ranges::replace_if(text, is_punctuation, ' ');
  Card block;
  for (std::string_view rest = text; !text::trimmed(rest).empty();) {
    const std::string_view word = text::take_word(rest);
    const auto number = text::as_number(word.substr(word.starts_with('-') ? 1 : 0));
    require(number || word == "inf",
            fmt::format("expected a number or inf in a base block, found {}", in_quotes(word)));
    require(!counts_from_one || (number && word[0] != '-' && *number >= 1 && *number <= modulus),
            fmt::format("with a group, expected a point from 1 to {} in a base block, found {}",
                        modulus, in_quotes(word)));
    const std::uint64_t point = !number          ? modulus
                                : word[0] == '-' ? (modulus - *number % modulus) % modulus
                                                 : (*number - (counts_from_one ? 1 : 0)) % modulus;
    require(std::ranges::count(block, point) == 0,
            fmt::format("a base block has {} twice, modulo {}", word, modulus));
    block.push_back(static_cast<Point>(point));
  }
  require(block.size() > 1, "expected a base block of two or more points, with commas: 0,1,3");
  return block;
}

Kind kind_of(const Recipe& recipe) {
  if (recipe.kind == "projective") return Kind::projective_plane;
  if (recipe.kind == "affine") return Kind::affine_plane;
  return recipe.kind == "mols" ? Kind::mols : Kind::design;
}

// Why the matrices make no spread set; empty if they do.
std::string spread_fault(const Recipe& recipe, const SpreadLines& spread,
                         const Execution& execution) {
  const auto pair = planes::singular_pair(recipe.spread, recipe.size, execution);
  if (!pair) return "";
  const auto [first, second] = *pair;
  if (spread.lines.empty())
    return fmt::format(
        "no spread set: the difference of matrices {} and {}, counted from 0, is singular", first,
        second);
  const std::size_t first_number = spread.lines[0] == 0 ? 0 : 1;
  return located(
      spread.file, spread.lines[second],
      spread.lines[first] == 0
          ? fmt::format("no spread set: matrix {} is singular", second)
          : fmt::format(
                "no spread set: the difference of matrix {} and matrix {} (line {}) is singular",
                second + first_number, first + first_number, spread.lines[first]));
}

// The construction, or else null and the status and reason in the result.
const designs::Construction* find_construction(const Recipe& recipe, const SpreadLines& spread,
                                               GenerateResult& result, const Execution& execution) {
  const existence::DesignExistence known = designs::design_kind(recipe.kind).exists(recipe);
  result.reason = known.reason;
  if (known.exists == false || (known.is_open && recipe.construction != "search")) {
    result.status = status_of(known.exists);
    result.obstacle = obstacle_to(known.exists, true);
    if (result.kind != Kind::design) result.nearest_orders = nearest_orders(recipe.size);
    return nullptr;
  }
  if (!recipe.spread.matrices.empty()) {
    if (std::string fault = spread_fault(recipe, spread, execution); !fault.empty()) {
      result.reason = std::move(fault);
      result.status = Status::no;
      return nullptr;
    }
  }
  if (const designs::Construction* const row = designs::construction_for(recipe)) return row;
  const designs::Construction& first =
      **std::ranges::find(designs::all_constructions(), recipe.kind, &designs::Construction::kind);
  // Where nothing is said of existence, it is the request that makes no sense.
  require(!known.reason.empty(),
          fmt::format("{} takes {}", recipe.kind, designs::what_it_takes(first)));
  result.status = Status::undecided;
  result.obstacle = obstacle_to({}, known.is_open);
  result.reason = fmt::format("we have no construction for a {}: {}", result.title, known.reason);
  return nullptr;
}

// What a user's base blocks make is for the verifier to say.
std::string words_on(const BlockSource& blocks, const Execution& execution) {
  const VerifyReport report =
      verifying::report_on({Design(blocks, execution), {.points = {.first_number = 0}}},
                           {.as = Kind::design, .diagnose = false}, execution);
  if (report.verdict.valid) return "the blocks make a " + to_text(report.summary);
  return fmt::format("the blocks make no 2-design: {}", report.broken_rules[0].witness.message);
}

}  // namespace

Recipe generating::recipe_of(const GenerateRequest& request) {
  Recipe recipe = request.recipe;
  recipe.kind = lower_case(recipe.kind);
  recipe.size = request.order;
  recipe.construction = lower_case(recipe.construction);
  designs::check_recipe(recipe);
  if (recipe.construction.empty() && !request.spread.empty()) recipe.construction = "spread";
  if (recipe.construction.empty() && request.difference_set) recipe.construction = "singer";
  const bool is_space = recipe.kind == "pg" || recipe.kind == "ag";
  const bool has_kernel = recipe.construction == "andre" || recipe.construction == "nearfield";
  require(is_space || ((has_kernel || recipe.dimension == 0) && recipe.flats == 1),
          fmt::format("{} and {} go with pg and ag, and the first with andre and nearfield",
                      option_name("dimension"), option_name("flats")));
  require(recipe.variant == 0 || recipe.construction == "andre" ||
              recipe.construction.starts_with("exceptional"),
          option_name("variant") + " goes with andre and the exceptional constructions");
  require(recipe.kind == "cyclic" || request.base_blocks.empty(),
          option_name("base_blocks") + " goes with cyclic");
  require(recipe.construction == "spread" || request.spread.empty(),
          option_name("spread") + " goes with " + option_name("construction", "spread"));
  require(!request.difference_set || (recipe.kind == "projective" &&
                                      recipe.construction == "singer" && !request.shuffle_seed),
          option_name("difference_set") + " goes with a projective Singer plane, and not with " +
              option_name("shuffle_seed"));
  require(recipe.kind != "mols" || !request.shuffle_seed, "Latin squares cannot be shuffled");
  for (const std::string& block : request.base_blocks)
    recipe.base_blocks.push_back(base_block(block, recipe.size, !request.group.empty()));
  require(recipe.kind == "design" || recipe.design == DesignParameters(),
          fmt::format("K, LAMBDA, {}, {} and {} go with design", option_name("t"),
                      option_name("simple"), option_name("resolvable")));
  require(recipe.kind == "design" || recipe.kind == "cyclic" || request.group.empty(),
          option_name("group") + " goes with design and cyclic");
  require(recipe.kind == "mols" || recipe.squares == 0, option_name("squares") + " goes with mols");
  return recipe;
}

bool generating::has_construction(Recipe recipe) {
  const std::string name = std::exchange(recipe.construction, "");
  if (name.empty()) return designs::construction_for(recipe) != nullptr;
  const std::string kind = recipe.kind == "affine" ? "projective" : recipe.kind;
  for (const designs::Construction* row : designs::all_constructions()) {
    if (row->kind == kind && row->name == name) return name == "spread" || row->fits(recipe);
  }
  recipe.construction = name;
  return designs::construction_for(recipe) != nullptr;
}

GenerateResult generating::build_design(const Recipe& recipe, const SpreadLines& spread,
                                        designs::Built& built, const Execution& execution) {
  if (recipe.kind == "design") return design_on_request(recipe, built, execution);
  if (recipe.kind == "mols" && recipe.squares > 0)
    return squares_on_request(recipe, built, execution);
  GenerateResult result{.kind = kind_of(recipe), .order = recipe.size};
  result.title =
      fmt::format(fmt::runtime(recipe.group.empty() ? designs::design_kind(recipe.kind).title
                                                    : "orbits on {} points"),
                  recipe.size);
  const bool is_squares = result.kind == Kind::mols;
  const designs::Construction* const row = find_construction(recipe, spread, result, execution);
  if (row == nullptr && is_squares)
    result.reason += fmt::format("; {} asks for fewer squares", option_name("squares", "S"));
  if (row == nullptr) return result;

  built = designs::construct(recipe, execution);
  result.construction = row->name;
  result.points = built.blocks->point_count();
  result.blocks = built.blocks->block_count() / (is_squares ? recipe.size : 1);
  result.note = recipe.base_blocks.empty() ? built.note : words_on(*built.blocks, execution);
  result.difference_set.assign(built.difference_set.begin(), built.difference_set.end());
  return result;
}

GenerateResult construct_design(const Recipe& recipe, const Execution& execution) {
  Recipe asked = recipe;
  if (asked.construction.empty() && !asked.spread.matrices.empty()) asked.construction = "spread";
  designs::check_recipe(asked);
  designs::Built built;
  GenerateResult result = generating::build_design(asked, {}, built, execution);
  if (built.blocks)
    result.design = {.design = Design(*built.blocks, execution),
                     .classes = result.classes,
                     .squares = result.kind == Kind::mols};
  return result;
}

std::vector<ConstructionRow> constructions() {
  std::vector<ConstructionRow> rows;
  for (const designs::Construction* row : designs::all_constructions())
    rows.push_back({std::string(row->kind), std::string(row->name), designs::what_it_takes(*row)});
  return rows;
}

}  // namespace fano
