#include "fano/formats/lists/detail/list_changes.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <unordered_set>

#include "fano/core/messages/messages.hpp"

namespace fano::detail {
namespace {

class ChangeFinder {
 public:
  ChangeFinder(const Brackets& text, const std::vector<bool>& used) : text_(&text), used_(&used) {}

  std::optional<std::uint32_t> run() {
    std::vector<std::string_view> on_this_line;
    for (std::uint32_t token = 0; token < used_->size(); ++token) {
      const bool starts_line = token == 0 || text_->line(token) != text_->line(token - 1);
      if (starts_line) on_this_line.clear();
      if ((*used_)[token]) {
        names_.insert(on_this_line.begin(), on_this_line.end());
        on_this_line.clear();
      } else if (!starts_line && is_operator_on_a_list(token)) {
        return token;
      } else if (text_->type(token) == Brackets::Type::word) {
        if (names_.contains(word(token)) && is_changed(token)) return token;
        on_this_line.push_back(word(token));
      }
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::string_view word(std::uint32_t token) const {
    return token < used_->size() ? text_->text(token) : "";
  }

  [[nodiscard]] bool is_operator_on_a_list(std::uint32_t token) const {
    const bool ends_list = (*used_)[token - 1];
    const bool starts_list = token + 1 < used_->size() && (*used_)[token + 1];
    return (word(token) == "+" && (ends_list || starts_list)) ||
           (word(token) == "*" && ends_list && is_digits(word(token + 1)));
  }

  // A statement that itself gives cards is read, and so is no change.
  [[nodiscard]] bool is_changed(std::uint32_t name) const {
    static constexpr std::array<std::string_view, 11> methods{
        "add",    "addall", "addrange", "append",    "extend",      "push",
        "insert", "splice", "unshift",  "push_back", "emplace_back"};
    std::uint32_t token = name + 1;
    while (word(token) == "[" && !text_->inside(token).empty()) token = text_->next(token);
    const bool calls = word(token) == "." && word(token + 2) == "(" &&
                       std::ranges::count(methods, lower_case(word(token + 1))) > 0;
    const bool assigns = (token > name + 1 && word(token) == "=" && word(token + 1) != "=") ||
                         (word(token) == "+" && word(token + 1) == "=");
    if (!calls && !assigns) return false;
    const std::uint32_t end = calls ? text_->next(token + 2) : token + 1;
    for (; token < used_->size() && (token < end || text_->line(token) == text_->line(name));
         ++token) {
      if ((*used_)[token]) return false;
      if (word(token) == ";") break;
    }
    return true;
  }

  const Brackets* text_;
  const std::vector<bool>* used_;
  std::unordered_set<std::string_view> names_;  // the words before a list, on its line
};

}  // namespace

std::optional<std::uint32_t> change_to_lists(const Brackets& text, const std::vector<bool>& used) {
  return ChangeFinder(text, used).run();
}

}  // namespace fano::detail
