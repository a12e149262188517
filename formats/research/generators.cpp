// Reads a group's generators in cycle notation: one a line, with commas between, or as GAP prints
// them.
//
// Cycles that follow one another directly are one permutation. Anything else between them, or a
// line break outside brackets, starts the next. Words such as "G := Group(" are passed over. Any
// other word is refused, since it might compute something, and we run nothing.
#include <fmt/core.h>

#include <utility>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/research/research.hpp"

namespace fano::detail::research_formats {
namespace {

class GeneratorReader {
 public:
  GeneratorReader(text::Input& input, std::uint64_t points)
      : input_(&input), rest_(input.whole()), points_(points) {}

  Generators read() {
    while (skip_space()) {
      if (rest_[0] == '(' && is_cycle()) {
        read_cycle();
        continue;
      }
      const std::size_t name = std::min(rest_.find_first_of(" \t\r\n()[],;"), rest_.size());
      const std::string_view word = rest_.substr(0, std::max<std::size_t>(name, 1));
      rest_.remove_prefix(word.size());
      if (word == "(" || word == "[") ++depth_;
      if (word == ")" || word == "]") {
        if (depth_ == 0) fail("this bracket closes nothing");
        --depth_;
      }
      if (name > 0 && !word.ends_with("Group") && word != "return" && !word.ends_with('=') &&
          !text::trimmed(rest_).starts_with(":="))
        fail(
            "expected a permutation as its cycles, such as (1,2,3)(4,5), since nothing is run; "
            "found " +
            in_quotes(word));
      if (name > 0 && word.ends_with("Group") && word != "Group" && !word.ends_with("=Group"))
        fail(in_quotes(word) +
             " is not run; list the generators, as GAP's GeneratorsOfGroup prints them");
      is_open_ = false;
    }
    if (depth_ > 0) fail("the file ends inside brackets");
    if (generators_.empty())
      refuse_input(input_->name(), 0, "has no permutation; the trivial group is ()");
    return std::move(generators_);
  }

 private:
  [[noreturn]] void fail(const std::string& message) const {
    refuse_input(input_->name(), line_, message);
  }

  // Passes over spaces and comments, and returns false at the end of the text. A line break outside
  // all brackets ends the generator.
  bool skip_space(bool is_in_cycle = false) {
    for (; !rest_.empty(); rest_.remove_prefix(1)) {
      if (rest_[0] == '#') rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
      if (rest_.empty() || std::string_view(" \t\r\n").find(rest_[0]) == text::npos) break;
      if (rest_[0] != '\n' && (rest_[0] != '\r' || rest_.starts_with("\r\n"))) continue;
      ++line_;
      is_open_ = is_open_ && (is_in_cycle || depth_ > 0);
    }
    return !rest_.empty();
  }

  // Whether the parenthesis here opens a cycle, and not a list of generators.
  [[nodiscard]] bool is_cycle() const {
    const std::size_t next = rest_.find_first_not_of(" \t\r\n", 1);
    return next == text::npos || (rest_[next] != '(' && rest_[next] != '[');
  }

  void read_cycle() {
    if (!std::exchange(is_open_, true)) {
      require_memory(sizeof(Point) * points_ * generators_.size(), "the generators");
      generators_.push_back(identity_on(points_));
      is_used_.assign(points_, false);
    }
    std::vector<Point> cycle;
    for (rest_.remove_prefix(1); !skip_space(true) || rest_[0] != ')';) {
      if (rest_.empty()) fail("the file ends inside a cycle");
      const std::string_view found =
          rest_.substr(0, std::max<std::size_t>(rest_.find_first_of(" \t\r\n,)"), 1));
      const std::uint64_t number = text::as_number(found).value_or(0);
      if (number == 0 || number > points_)
        fail(fmt::format("expected a point from 1 to {}, found {}", points_, in_quotes(found)));
      if (is_used_[number - 1])
        fail(fmt::format(
            "{} is twice in one permutation; each needs a line of its own, or a comma before it",
            number));
      is_used_[number - 1] = true;
      cycle.push_back(static_cast<Point>(number - 1));
      rest_.remove_prefix(found.size());
      if (skip_space(true) && rest_[0] == ',') rest_.remove_prefix(1);
    }
    rest_.remove_prefix(1);
    for (std::size_t i = 0; i < cycle.size(); ++i)
      generators_.back()[cycle[i]] = cycle[(i + 1) % cycle.size()];
  }

  const text::Input* input_;
  std::string_view rest_;
  std::uint64_t points_;
  std::uint64_t line_ = 1;
  std::size_t depth_ = 0;
  // Whether the next cycle belongs to the last generator.
  bool is_open_ = false;
  std::vector<bool> is_used_;
  Generators generators_;
};

}  // namespace

Generators read_group(text::Input& text, std::uint64_t points) {
  return GeneratorReader(text, points).read();
}

}  // namespace fano::detail::research_formats
