
#include <utility>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/puzzles/puzzles.hpp"

namespace fano::detail::hourglass {
namespace {

using Words = std::vector<std::string>;

bool is_one_of(const std::string& word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, lower_case(word)) != words.end();
}

bool is_filler(const std::string& word) {
  return is_one_of(word,
                   {"and",       "the",     "then", "is",     "are",     "glass",  "hourglass",
                    "minute",    "minutes", "min",  "second", "seconds", "over",   "now",
                    "measuring", "timing",  "for",  "until",  "again",   "left",   "running",
                    "nothing",   "runs",    "to",   "it",     "of",      "glasses"});
}

// Names and numbers, and "." for the end of a clause. Other signs only separate.
Words words_of(std::string_view line) {
  line = line.substr(0, line.find('#'));
  Words words;
  for (std::size_t at = 0; at < line.size();) {
    const auto is_digit_at = [&](std::size_t i) { return i < line.size() && is_digit(line[i]); };
    const bool is_negative = line[at] == '-' && is_digit_at(at + 1);
    const bool is_number = is_digit(line[at]) || is_negative;
    std::size_t end = at + (is_negative ? 1 : 0);
    while (
        end < line.size() &&
        (is_digit(line[end]) ||
         (is_number ? std::string_view("./e").find(line[end]) != line.npos && is_digit_at(end + 1)
                    : is_letter(line[end]))))
      ++end;
    if (end > at) words.emplace_back(line.substr(at, end - at));
    if (end == at && std::string_view(".:;)").find(line[at]) != line.npos)
      words.emplace_back(line[at] == ':' ? ":" : ".");
    at = std::max(end, at + 1);
  }
  return words;
}

class Reader {
 public:
  explicit Reader(const Input& text) : text_(&text) {}

  void read(std::string_view line) {
    ++line_;
    words_ = words_of(line);
    next_ = 0;
    check_units();
    // "3." counts the steps, and "3:" is a time.
    if (words_.size() > 2 && is_digits(words_[0]) && words_[1] == ".") next_ = 2;
    if (words_.size() > 2 && is_one_of(words_[0], {"step"}) && is_digits(words_[1])) next_ = 2;
    if (std::ranges::all_of(words_,
                            [](const std::string& word) { return word == "." || word == ":"; }))
      return;
    if (accept({"glasses", "hourglasses"})) {
      read_glasses(line);
    } else if (accept({"target"})) {
      if (plan_.target) fail("the target is given twice");
      plan_.target = time();
      if (as_fraction(peek())) fail("expected one time; write 1 1/2 as 3/2");
    } else if (words_.size() > 2 && is_one_of(words_[1], {"plan"}) &&
               is_one_of(words_[2], {"format"})) {
      next_ = 3;
      if (time() != plan_format)
        fail(fmt::format("this version reads plans of format {} only", plan_format));
    } else {
      read_steps();
    }
  }

  Plan finish() {
    if (plan_.sizes.empty())
      text_->fail(0, "is empty; a plan starts with a line such as \"Glasses: 4, 7\"");
    if (std::ranges::none_of(plan_.steps, &Step::stops))
      plan_.steps.push_back(
          {.line = plan_.steps.empty() ? line_ : plan_.steps.back().line, .stops = true});
    return std::move(plan_);
  }

 private:
  enum class List { subject, turned, kept, awaited };

  [[noreturn]] void fail(const std::string& message) const { text_->fail(line_, message); }

  [[nodiscard]] std::string peek(std::size_t ahead = 0) const {
    return next_ + ahead < words_.size() ? words_[next_ + ahead] : "";
  }

  bool accept(std::initializer_list<std::string_view> words) {
    const bool is_there = is_one_of(peek(), words);
    next_ += is_there ? 1 : 0;
    return is_there;
  }

  Fraction time() {
    while (accept({":", "t", "time", "minute"})) {
    }
    const std::optional<Fraction> time = as_fraction(peek());
    if (!time || *time < 0)
      fail("expected a time such as 7, 3.5 or 7/2, found " + in_quotes(peek()));
    ++next_;
    return *time;
  }

  void check_units() {
    for (const std::string& word : words_) {
      const std::string unit = is_one_of(word, {"minute", "minutes", "min"}) ? "minutes"
                               : is_one_of(word, {"second", "seconds"})      ? "seconds"
                                                                             : unit_;
      if (!unit_.empty() && unit != unit_)
        fail("it has both minutes and seconds; give all times in one unit");
      unit_ = unit;
    }
  }

  void read_glasses(std::string_view line) {
    if (!plan_.sizes.empty()) fail("the glasses are listed twice");
    while (next_ < words_.size()) {
      if (accept({":", ".", "and", "minutes", "min", "seconds"})) continue;
      std::string name = is_letter(peek()[0]) ? words_[next_++] : default_name(plan_.sizes.size());
      if (is_filler(name) || named(name)) fail(in_quotes(name) + " cannot name this glass");
      plan_.sizes.push_back(time());
      plan_.names.push_back(std::move(name));
      const std::string next = peek();
      if (next.find('/') != next.npos && as_fraction(next) < 1 &&
          line.find(words_[next_ - 1] + ' ' + next) != line.npos)
        fail("write a mixed number such as 1 1/2 as 3/2, and put a comma between two glasses");
      if (plan_.sizes.back() == 0) fail("a glass must last longer than 0");
    }
    if (plan_.sizes.empty()) fail("expected the glasses' times, as in \"Glasses: 4, 7\"");
  }

  [[nodiscard]] std::optional<std::uint32_t> named(const std::string& word) const {
    for (std::uint32_t glass = 0; glass < plan_.names.size(); ++glass) {
      if (lower_case(plan_.names[glass]) == lower_case(word)) return glass;
    }
    return std::nullopt;
  }

  // By name, or the first of that size which is not in the list yet.
  [[nodiscard]] std::optional<std::uint32_t> glass_at(std::size_t ahead) const {
    const std::string word = peek(ahead);
    const std::optional<Fraction> size = as_fraction(word);
    for (std::uint32_t glass = 0; size && glass < plan_.sizes.size(); ++glass) {
      if (plan_.sizes[glass] == *size && std::ranges::count(listed_, glass) == 0) return glass;
    }
    return named(word);
  }

  void end_list(List next) {
    Glasses& target = list_ == List::turned ? step_.turned
                      : list_ == List::kept ? step_.kept
                                            : step_.empty;
    if (list_ == List::subject && !listed_.empty())
      fail(fmt::format("expected what to do with {0}, such as \"turn {0}\"",
                       printable(plan_.names[listed_[0]])));
    if ((list_ == List::turned || list_ == List::kept) && listed_.empty() && !said_nothing_)
      fail("expected which glasses to turn");
    for (const std::uint32_t glass : listed_) {
      if (std::ranges::count(target, glass) > 0)
        fail(in_quotes(plan_.names[glass]) + " is listed twice");
      target.push_back(glass);
    }
    listed_.clear();
    said_nothing_ = false;
    list_ = next;
  }

  void end_step() {
    if (step_.kept.size() > 2) fail("at most two glasses can be kept running in one step");
    if (step_.times > 1 && !step_.kept.empty())
      fail("one step cannot both repeat a turn and keep a glass running");
    plan_.steps.push_back(std::exchange(step_, {.line = line_}));
  }

  // What says when a step comes begins a new one, unless it is the time of the clause before it.
  void begin_moment(bool may_follow) {
    const bool has_acted =
        !step_.turned.empty() || !step_.kept.empty() || step_.starts || step_.stops;
    const bool has_time = step_.at || step_.after || step_.waits || !step_.empty.empty();
    if (has_acted && !(may_follow && is_in_clause_ && !has_time)) end_step();
  }

  // "wait 3" and "wait for 3 minutes", but not "wait for 3" or "wait for 3 minute glass".
  void read_duration() {
    const std::size_t skipped = is_one_of(peek(), {"for"}) ? 1 : 0;
    if (!as_fraction(peek(skipped)) ||
        (skipped == 1 && !is_one_of(peek(2), {"minutes", "seconds", "min"})))
      return;
    next_ += skipped;
    step_.after = time();
  }

  bool read_moment() {
    if (accept({"at", "t", "time"}) || (next_ == 0 && as_fraction(peek()) && peek(1) == ":")) {
      end_list(List::subject);
      begin_moment(true);
      step_.at = time();
    } else if (accept({"wait", "when"})) {
      const bool is_wait = is_one_of(words_[next_ - 1], {"wait"});
      end_list(List::awaited);
      begin_moment(!is_wait);
      step_.waits = true;
      if (is_wait) read_duration();
    } else if (accept({"empty", "empties", "out", "ends"})) {
      if (list_ != List::awaited && (list_ != List::subject || listed_.empty()))
        fail("expected a glass that is empty, as in \"A is empty\"");
      if (list_ != List::awaited) begin_moment(false);
      list_ = List::awaited;
      end_list(List::subject);
    } else {
      return false;
    }
    return true;
  }

  bool read_action() {
    const bool starts_glass =
        is_one_of(peek(), {"start"}) && (glass_at(1) || is_one_of(peek(1), {"both", "all"}));
    if (accept({"turn", "flip", "restart"}) || (starts_glass && accept({"start"}))) {
      end_list(List::turned);
    } else if (accept({"keep"})) {
      end_list(List::kept);
    } else if (accept({"start", "begin"})) {
      end_list(List::subject);
      step_.starts = true;
    } else if (accept({"stop", "done"})) {
      end_list(List::subject);
      step_.stops = true;
    } else if (list_ == List::turned && is_one_of(peek(1), {"times"})) {
      const std::optional<Big> times = as_big(peek());
      if (!times || *times < 1) fail("expected a number of times, found " + in_quotes(peek()));
      step_.times = *times;
      next_ += 2;
      while (accept({"once", "after", "each"})) {
        if (is_one_of(words_[next_ - 1], {"each"})) accept({"wait"});
      }
    } else if (list_ == List::turned && accept({"twice"})) {
      step_.times = 2;
    } else if (!listed_.empty() && accept({"has"})) {
      step_.left.emplace_back(listed_.back(), time());
      listed_.pop_back();
    } else {
      return false;
    }
    is_in_clause_ = true;
    return true;
  }

  void read_steps() {
    if (plan_.sizes.empty()) fail("expected the glasses first, as in \"Glasses: 4, 7\"");
    step_ = {.line = line_};
    while (next_ < words_.size()) {
      const bool is_article = peek() == "a" && peek(1) == "glass";
      if (!named(peek()) && (read_moment() || read_action())) continue;
      if (accept({".", ":", "then"})) {
        end_list(List::subject);
        is_in_clause_ = false;
      } else if (accept({"all"}) || (plan_.sizes.size() == 2 && accept({"both"}))) {
        for (std::uint32_t glass = 0; glass < plan_.sizes.size(); ++glass) listed_.push_back(glass);
      } else if (const auto glass = glass_at(0); glass && !is_article) {
        listed_.push_back(*glass);
        ++next_;
      } else if (is_article || is_filler(peek())) {
        said_nothing_ |= is_one_of(words_[next_++], {"nothing"});
      } else {
        fail(in_quotes(peek()) +
             " is no glass, and no word of a plan such as turn, wait, start or stop");
      }
    }
    end_list(List::subject);
    end_step();
  }

  const Input* text_;
  Plan plan_;
  std::uint64_t line_ = 0;
  Words words_;
  std::size_t next_ = 0;
  Step step_;
  // The glasses of the clause that is being read, and what it says of them.
  Glasses listed_;
  List list_ = List::subject;
  bool said_nothing_ = false;
  // An action was read, and no full stop since.
  bool is_in_clause_ = false;
  std::string unit_;
};

}  // namespace

Plan read_plan(Input& text) {
  Reader reader(text);
  for (std::string_view rest = text.whole(); !rest.empty();) reader.read(take_line(rest));
  return reader.finish();
}

}  // namespace fano::detail::hourglass
