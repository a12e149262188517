// Looks a design up in data/existence.txt, whose first lines explain its form.
//
// A result says more than it states. The blocks through a point of a t-design, without that point,
// are a (t - 1)-design, so a "yes" passes down to lower strengths and a "no" passes up. A symmetric
// design has a residual and a derived design. And designs that differ only in lambda can be added.
#include <algorithm>
#include <sstream>

#include "fano/verifiers/existence/existence.hpp"

namespace fano::detail::existence {
namespace {

// A set of numbers: those listed, and all from `all_from` on, unless that is 0.
struct Values {
  std::vector<std::uint64_t> listed{};
  std::uint64_t all_from = 0;

  [[nodiscard]] bool has(std::uint64_t value) const {
    return (all_from != 0 && value >= all_from) || std::ranges::count(listed, value) > 0;
  }
};

// Reads a word such as 4,6+.
std::istream& operator>>(std::istream& words, Values& values) {
  std::string word;
  words >> word;
  std::istringstream numbers(word);
  for (std::uint64_t value = 0; numbers >> value;) {
    values.listed.push_back(value);
    if (numbers.get() == '+') values.all_from = value;
  }
  return words;
}

struct Fact {
  /// Empty for an open case.
  std::optional<bool> exists{};
  std::uint64_t t = 0, k = 0;
  Values v{}, lambda{}, left_out{};
  std::string source{};

  /// Whether it speaks of the design's t, v and k, or of others that deriving relates to them.
  [[nodiscard]] bool fits(const DesignParameters& design) const {
    // A proof of existence may be for a higher strength, and a disproof for a lower one.
    const bool is_passed_on = exists.has_value() && (*exists ? t > design.t : t < design.t);
    const std::uint64_t points = design.v + t - design.t;
    if ((t != design.t && !is_passed_on) || k + design.t != design.k + t) return false;
    return v.has(points) && !left_out.has(points);
  }
};

std::vector<Fact> read_facts() {
  std::vector<Fact> facts;
  std::istringstream lines(
#include "existence.inc"
  );
  for (std::string line; std::getline(lines, line);) {
    if (line.empty() || line[0] == '#') continue;
    Fact fact{.source = line.substr(line.find(':') + 2)};
    std::istringstream words(line.substr(0, line.find(':')));
    std::string verdict;
    words >> verdict >> fact.t >> fact.v >> fact.k >> fact.lambda >> fact.left_out;
    if (verdict != "open") fact.exists = verdict == "yes";
    facts.push_back(fact);
    const std::uint64_t v = fact.v.listed[0];
    const std::uint64_t k = fact.k;
    const std::uint64_t lambda = fact.lambda.listed[0];
    if (fact.exists != true || fact.t != 2 || lambda * (v - 1) != k * (k - 1)) continue;
    // The design is symmetric, so every other block meets the first one in lambda points.
    facts.push_back({true, 2, k - lambda, {{v - k}}, {{lambda}}, {}, fact.source});
    facts.push_back({true, 2, lambda, {{k}}, {{lambda - 1}}, {}, fact.source});
  }
  return facts;
}

// Whether `total` is the sum of a positive multiple of `first` and any multiple of `second`.
bool is_sum_of(std::uint64_t total, std::uint64_t first, std::uint64_t second) {
  for (std::uint64_t copies = 1; copies <= second && copies * first <= total; ++copies) {
    if ((total - copies * first) % second == 0) return true;
  }
  return false;
}

DesignExistence proved_by(const Fact& fact) {
  return {{true, {"it follows from a published result ({source})", fact.source}}};
}

}  // namespace

DesignExistence from_literature(const DesignParameters& design) {
  static const std::vector<Fact> facts = read_facts();
  // The values of lambda for which the design exists, each with the fact that says so.
  std::vector<std::pair<std::uint64_t, const Fact*>> parts;
  for (const Fact& fact : facts) {
    if (!fact.fits(design)) continue;
    // A fact holds only where its own counts are whole numbers.
    const auto is_allowed = [&](std::uint64_t lambda) {
      return blocks_through({design.v + fact.t - design.t, fact.k, lambda, fact.t}, 0).has_value();
    };
    if (fact.lambda.has(design.lambda) && is_allowed(design.lambda)) {
      if (fact.exists == true) return proved_by(fact);
      if (fact.exists == false)
        return {{false, {"a published result rules it out ({source})", fact.source}}};
      return {{std::nullopt, {"it is listed as an open problem ({source})", fact.source}}, true};
    }
    for (const std::uint64_t lambda : fact.lambda.listed) {
      if (fact.exists == true && is_allowed(lambda)) parts.emplace_back(lambda, &fact);
    }
  }
  for (const auto& [first, one] : parts) {
    for (const auto& [second, other] : parts) {
      if (!is_sum_of(design.lambda, first, second)) continue;
      if (design.lambda % first == 0 || one->source == other->source) return proved_by(*one);
      return proved_by({.source = one->source + "; " + other->source});
    }
  }
  return {};
}

}  // namespace fano::detail::existence
