// Reads a group's generators: one a line, with commas between, or as GAP, Sage or Magma print them.
//
// Cycles that follow one another directly are one permutation, and so are those in an inner list,
// as Sage has them. The hard part is a line break between two cycles, outside all brackets. It may
// end a generator, or only wrap a long one, and the two readings give different groups. So we look
// for evidence, and refuse the file where there is none.
#include "fano/core/messages/messages.hpp"
#include "fano/formats/research/detail/group_tokens.hpp"

namespace fano::detail::research_formats {
namespace {

// GAP fills its lines up to about here, and nobody would wrap a line that is shorter.
constexpr std::size_t full_line = 74;
// Its lines are no longer than this, unless its window is wider than usual.
constexpr std::size_t longest_line = 80;

class GeneratorReader {
 public:
  GeneratorReader(text::Input& input, std::uint64_t points)
      : input_(&input), points_(points), tokens_(group_tokens(input)) {}

  GroupFile read() {
    for (const GroupToken& token : tokens_) {
      if (token.kind != GroupToken::order && std::ranges::count(token.numbers, 0) > 0)
        found_.first_number = 0;
    }
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      const GroupToken& token = tokens_[i];
      if (token.kind == GroupToken::cycle) {
        if (first_ == nullptr || !continues(std::span(tokens_).subspan(i), tokens_[i - 1]))
          start_generator(token);
        add_cycle(token);
        continue;
      }
      if (token.kind != ',' || !brackets_.ends_with("[[")) first_ = nullptr;
      if (token.kind == GroupToken::images) add_images(token);
      if (token.kind == GroupToken::order)
        std::tie(found_.order, found_.order_line) = std::pair(token.numbers[0], token.line);
      if (text::is_one_of(token.kind, "([{<")) brackets_ += token.kind;
      if (!text::is_one_of(token.kind, ")]}>")) continue;
      if (brackets_.empty()) fail(token, "this bracket closes nothing");
      brackets_.pop_back();
    }
    if (!brackets_.empty()) fail(tokens_.back(), "the file ends inside brackets");
    if (found_.generators.empty())
      refuse_input(input_->name(), 0, "has no permutation; the trivial group is ()");
    return std::move(found_);
  }

 private:
  [[noreturn]] void fail(const GroupToken& token, const std::string& message) const {
    refuse_input(input_->name(), token.line, message);
  }

  [[nodiscard]] Point point_of(std::uint64_t number, const GroupToken& token) const {
    const std::uint64_t last = points_ - 1 + found_.first_number;
    if (number > last)
      fail(token, fmt::format("expected a point from {} to {}, found {}", found_.first_number, last,
                              number));
    return static_cast<Point>(number - found_.first_number);
  }

  // Whether the cycle that `rest` starts with belongs to the generator that is open.
  [[nodiscard]] bool continues(std::span<const GroupToken> rest, const GroupToken& before) const {
    const GroupToken& next = rest[0];
    if (!brackets_.empty() || next.line == before.last_line) return true;
    if (next.line > before.last_line + 1 || next.numbers.empty() || before.numbers.empty())
      return false;
    // The cycles of one permutation have no point in common.
    std::size_t length = 0;
    for (const GroupToken& token : rest) {
      if (token.kind != GroupToken::cycle || token.line != next.line) break;
      for (const std::uint64_t number : token.numbers) {
        if (is_used_[point_of(number, token)]) return false;
      }
      length = token.last_line == next.line ? token.end_column - next.column : longest_line;
    }
    // Programs list a permutation's cycles by their least points.
    const bool is_in_order = before.numbers[0] < next.numbers[0];
    const std::size_t with_next =
        before.end_column +
        (next.last_line == next.line ? next.end_column - next.column : longest_line);
    const bool is_wrapped_by_gap =
        is_padded_ && with_next > full_line && before.end_column <= longest_line;
    if (is_in_order && (is_wrapped_by_gap || next.column > first_->column + 1)) return true;
    if (before.end_column + length <= full_line) return false;
    fail(next,
         "this line may go on with the permutation above it, or start another; join the two lines, "
         "or "
         "put a comma between them");
  }

  void start_generator(const GroupToken& token) {
    require_memory(sizeof(Point) * points_ * found_.generators.size(), "the generators");
    found_.generators.push_back(identity_on(points_));
    is_used_.assign(points_, false);
    first_ = &token;
    is_padded_ = false;
  }

  Point use(std::uint64_t number, const GroupToken& token) {
    const Point point = point_of(number, token);
    if (is_used_[point])
      fail(token, fmt::format("{} is twice in one permutation; each needs a line of its own, or a "
                              "comma before it",
                              number));
    is_used_[point] = true;
    return point;
  }

  void add_cycle(const GroupToken& token) {
    is_padded_ |= token.is_padded;
    const std::vector<std::uint64_t>& cycle = token.numbers;
    for (std::size_t i = 0; i < cycle.size(); ++i)
      found_.generators.back()[use(cycle[i], token)] =
          point_of(cycle[(i + 1) % cycle.size()], token);
  }

  // A list in order is more likely a cycle in the wrong brackets than the identity.
  void add_images(const GroupToken& token) {
    if (token.numbers.size() != points_ || std::ranges::is_sorted(token.numbers))
      fail(token, fmt::format("expected the images of all {} points in square brackets, with some "
                              "moved; a cycle has round ones",
                              points_));
    start_generator(token);
    for (Point point = 0; point < points_; ++point)
      found_.generators.back()[point] = use(token.numbers[point], token);
    first_ = nullptr;
  }

  const text::Input* input_;
  std::uint64_t points_;
  std::vector<GroupToken> tokens_;
  // The brackets that are open, outermost first.
  std::string brackets_;
  // Of the generator that is open, if there is one: its first cycle, its points, and whether GAP
  // has printed it.
  const GroupToken* first_ = nullptr;
  std::vector<bool> is_used_;
  bool is_padded_ = false;
  GroupFile found_;
};

}  // namespace

GroupFile read_group(text::Input& text, std::uint64_t points) {
  return GeneratorReader(text, points).read();
}

}  // namespace fano::detail::research_formats
