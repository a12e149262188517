// Reads an hourglass plan word by word. Every word must have a part in a step, or the line is
// refused. Nothing is passed over as prose, since one unknown word could change what a step means.
//
// A line is a run of clauses. A word such as "at", "wait" or "when" says when a step comes, and one
// such as "turn" or "keep" says what is done. The glasses that are named collect in a list, and the
// next such word closes that list and files it in the step. A new moment after an action starts a
// new step.
#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/formats/audit/audit.hpp"
#include "fano/formats/puzzles/detail/plan_words.hpp"
#include "fano/formats/puzzles/puzzles.hpp"

namespace fano::detail::hourglass {
namespace {

bool is_one_of(const std::string& word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, lower_case(word)) != words.end();
}

bool is_unit(const std::string& word) {
  return is_one_of(word, {"minute", "minutes", "min", "second", "seconds"});
}

bool is_filler(const std::string& word) {
  return is_unit(word) ||
         is_one_of(word,
                   {"and",     "the",         "then",      "is",     "are", "glass", "hourglass",
                    "over",    "now",         "measuring", "timing", "for", "until", "again",
                    "left",    "running",     "nothing",   "runs",   "to",  "it",    "of",
                    "glasses", "hourglasses", "timer",     "timers"});
}

class Reader {
 public:
  Reader(const text::Input& text, bool strict) : text_(&text), is_strict_(strict) {}

  void read(std::string_view line) {
    ++line_;
    words_ = words_of(line, *text_, line_);
    next_ = 0;
    check_units();
    // "3." counts the steps, and "3:" is a time.
    if (words_.size() > 2 && text::is_digits(words_[0]) && words_[1] == ".") skip_number();
    if (words_.size() > 2 && is_one_of(words_[0], {"step"}) && text::is_digits(words_[1]))
      next_ = 2;
    if (std::ranges::all_of(words_,
                            [](const std::string& word) { return word == "." || word == ":"; }))
      return set_aside(line);
    if (accept({"glasses", "hourglasses"})) {
      read_glasses(line);
    } else if (accept({"target"})) {
      if (plan_.target) fail("the target is given twice");
      plan_.target = time();
      expect_end();
    } else if (words_.size() > 2 && is_one_of(words_[1], {"plan"}) &&
               is_one_of(words_[2], {"format"})) {
      next_ = 3;
      if (time() != plan_format)
        fail(fmt::format("this version reads plans of format {} only", plan_format));
      expect_end();
    } else {
      read_steps();
    }
  }

  WrittenPlan finish() {
    if (plan_.sizes.empty())
      text_->fail(0, "is empty; a plan starts with a line such as \"Glasses: 4, 7\"");
    // "glasses 7,5" may be one glass of 7.5, unless the plan turns them all.
    if (comma_line_ != 0 && (is_strict_ || used_.size() < plan_.sizes.size()))
      text_->fail(comma_line_, decimal_comma);
    if (std::ranges::none_of(plan_.steps, &Step::stops))
      plan_.steps.push_back(
          {.line = plan_.steps.empty() ? line_ : plan_.steps.back().line, .stops = true});
    return {std::move(plan_), std::move(set_aside_), std::move(bare_times_)};
  }

 private:
  // What the clause does with the glasses that it lists. As a `subject`, they still wait for a verb
  // such as "is empty" or "has".
  enum class List { subject, turned, kept, awaited };

  static constexpr std::string_view decimal_comma =
      "a comma between digits is unclear; write 7.5 for one time, and 7, 5 for two";

  [[noreturn]] void fail(std::string_view message) const { text_->fail(line_, message); }

  void set_aside(std::string_view line) {
    if (audit::could_be_step(line)) fail("expected a step such as \"turn A\", or a # comment");
    const bool is_comment = line.find('#') != text::npos;
    if (listed_aside_.at(is_comment ? 1 : 0)++ >= most_set_aside) return;
    set_aside_.push_back(text::set_aside_as(
        is_comment ? SetAside::Reason::comment : SetAside::Reason::blank, line_, line));
  }

  // A list may start again from 1, or have 1 all through, as in Markdown.
  void skip_number() {
    const std::optional<std::uint64_t> number = text::as_number(words_[0]);
    if (last_number_ && number != *last_number_ + 1 && number != last_number_ && number != 1U)
      fail(fmt::format("step {0} does not follow step {1}; if it is a time, write \"{0}:\"",
                       words_[0], *last_number_));
    last_number_ = number;
    next_ = 2;
  }

  void expect_end() {
    if (is_unit(peek())) ++next_;
    while (accept({"."})) {
    }
    if (next_ < words_.size())
      fail(
          fmt::format("expected the end of the line, found {}; {}", in_quotes(peek()), time_forms));
  }

  [[nodiscard]] std::string peek(std::size_t ahead = 0) const {
    return next_ + ahead < words_.size() ? words_[next_ + ahead] : "";
  }

  bool accept(std::initializer_list<std::string_view> words) {
    const bool is_there = is_one_of(peek(), words);
    next_ += is_there ? 1 : 0;
    return is_there;
  }

  Fraction time(bool is_in_list = false) {
    while (accept({":", "t", "time", "minute"})) {
    }
    const std::optional<Fraction> time = as_fraction(peek());
    if (!time || *time < 0)
      fail("expected a time such as 7, 3.5 or 7/2, found " + in_quotes(peek()));
    ++next_;
    if (peek() == "," && !is_in_list) fail(decimal_comma);
    // "9 1/2" and "9 and 1/2" are not two numbers.
    const std::string part = peek(is_one_of(peek(), {"and"}) ? 1 : 0);
    if (!is_in_list && part.find('/') != text::npos) fail(time_forms);
    return *time;
  }

  void check_units() {
    for (const std::string& word : words_) {
      if (is_unit(word)) units_.insert(lower_case(word)[0]);
    }
    if (units_.size() > 1) fail("it has both minutes and seconds; give all times in one unit");
  }

  void read_glasses(std::string_view line) {
    if (!plan_.sizes.empty()) fail("the glasses are listed twice");
    std::size_t names = 0;
    while (next_ < words_.size()) {
      if (accept({","})) comma_line_ = line_;
      if (accept({":", ".", "and", "minutes", "min", "seconds"})) continue;
      const bool has_name = text::is_letter(peek()[0]);
      if (has_name && names < plan_.sizes.size())
        fail(in_quotes(peek()) +
             " follows a time, but is no unit that is known; give all times in minutes or all in "
             "seconds, and name every glass or none");
      std::string name = has_name ? words_[next_++] : default_name(plan_.sizes.size());
      if (is_filler(name) || by_name_.contains(lower_case(name)))
        fail(in_quotes(name) + " cannot name this glass");
      plan_.sizes.push_back(time(true));
      const auto glass = static_cast<std::uint32_t>(plan_.names.size());
      by_name_.emplace(lower_case(name), glass);
      by_size_[plan_.sizes.back()].push_back(glass);
      plan_.names.push_back(std::move(name));
      names += has_name ? 1 : 0;
      const std::string part = peek(is_one_of(peek(), {"and"}) ? 1 : 0);
      if (part.find('/') != text::npos && as_fraction(part) < 1 &&
          text::is_digits(words_[next_ - 1]) && line.find(words_[next_ - 1] + ',') == text::npos)
        fail("write a mixed number such as 1 1/2 as 3/2, and put a comma between two glasses");
      if (plan_.sizes.back() == 0) fail("a glass must last longer than 0");
    }
    if (names != 0 && names != plan_.sizes.size())
      fail("give every glass a name, as in \"small = 4, big = 7\", or none");
    // Commas that part the glasses part them all.
    const std::size_t commas = std::ranges::count(words_, ",");
    if (commas != 0 && commas + 1 != plan_.sizes.size()) fail(decimal_comma);
    if (plan_.sizes.empty()) fail("expected the glasses' times, as in \"Glasses: 4, 7\"");
  }

  [[nodiscard]] std::optional<std::uint32_t> glass_meant_by(const std::string& word) const {
    const auto named = by_name_.find(lower_case(word));
    if (named != by_name_.end()) return named->second;
    const auto sized = by_size_.find(as_fraction(word).value_or(0));
    if (sized == by_size_.end()) return std::nullopt;
    if (sized->second.size() > 1)
      fail(fmt::format("several glasses last {}; call them by name, such as {}", word,
                       printable(plan_.names[sized->second[0]])));
    return sized->second[0];
  }

  // Files the listed glasses in the step, and starts a list of the kind `next`.
  void end_list(List next) {
    Glasses& target = list_ == List::turned ? step_.turned
                      : list_ == List::kept ? step_.kept
                                            : step_.empty;
    if (list_ == List::subject && !listed_.empty())
      fail(fmt::format("expected what to do with {0}, such as \"turn {0}\"",
                       printable(plan_.names[listed_[0]])));
    if ((list_ == List::turned || list_ == List::kept) && listed_.empty() && !said_nothing_)
      fail("expected which glasses to turn");
    if (said_nothing_ && !listed_.empty()) fail("it names both nothing and a glass");
    for (const std::uint32_t glass : listed_) {
      if (!in_step_.emplace(list_, glass).second)
        fail(in_quotes(plan_.names[glass]) + " is listed twice");
      target.push_back(glass);
      if (list_ != List::awaited) used_.insert(glass);
    }
    listed_.clear();
    said_nothing_ = false;
    list_ = next;
  }

  void end_step() {
    if (step_.kept.size() > 2) fail("at most two glasses can be kept running in one step");
    if (step_.times > 1 && turns_ > 1) fail("a turn that is repeated needs a line of its own");
    if (step_.times > 1 && !step_.kept.empty())
      fail("one step cannot both repeat a turn and keep a glass running");
    if (is_strict_ && !plan_.steps.empty() && plan_.steps.back().line == line_)
      fail(fmt::format("with {} a line is one moment, but this has two", option_name("strict")));
    plan_.steps.push_back(std::exchange(step_, {.line = line_}));
    turns_ = 0;
    in_step_.clear();
  }

  // Words that say when a step comes were read, so this ends the step so far. It does not if they
  // `may_follow` as the time of the clause before them, as in "turn A at 3". Before any action, it
  // does only if the step has a time and the new one `is_later`.
  void begin_moment(bool may_follow, bool is_later = false) {
    const bool has_acted =
        turns_ > 0 || !step_.kept.empty() || step_.starts || step_.stops || !step_.left.empty();
    const bool has_time = step_.at || step_.after || step_.waits || !step_.empty.empty();
    if (has_acted ? !(may_follow && is_in_clause_ && !has_time) : has_time && is_later) end_step();
  }

  // Reads the time after "wait", if there is one. "wait 3" and "wait for 3 minutes" have one, but
  // "wait for 3" and "wait for 3 minute glass" name a glass.
  void read_duration() {
    if (is_one_of(peek(), {"until"}) && as_fraction(peek(1)) &&
        !is_one_of(peek(2), {"is", "runs", "empties", "ends", "minute", "second", "glass", "and"}))
      fail(
          fmt::format("write \"at {0}\" for the time, or \"wait for {0}\" for the glass", peek(1)));
    const std::size_t skipped = is_one_of(peek(), {"for"}) ? 1 : 0;
    if (!as_fraction(peek(skipped)) ||
        (skipped == 1 && !is_one_of(peek(2), {"minutes", "seconds", "min"})))
      return;
    next_ += skipped;
    step_.after = time();
    // In "wait 1 and 4" the second number is not taken for a glass.
    if (is_unit(peek())) ++next_;
    if (!is_one_of(peek(), {"for", "until"})) end_list(List::subject);
  }

  // Reads words that say when a step comes. Returns false if the next word is none of those.
  bool read_moment() {
    if (accept({"at", "t", "time"}) || (next_ == 0 && as_fraction(peek()) && peek(1) == ":")) {
      end_list(List::subject);
      begin_moment(true, step_.at.has_value());
      const bool is_bare = next_ == 0;
      step_.at = time();
      if (is_bare) bare_times_.push_back(words_[0]);
    } else if (accept({"wait", "when"})) {
      const bool is_wait = is_one_of(words_[next_ - 1], {"wait"});
      end_list(List::awaited);
      begin_moment(!is_wait, is_wait || has_when_);
      has_when_ = !is_wait;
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

  void repeat_turn(const Big& times) {
    if (step_.times != 1) fail("it says twice how often to turn");
    step_.times = times;
  }

  // A word that adds nothing. Each has its place, since elsewhere it may stand for a glass or a
  // time.
  void read_filler() {
    const std::string& word = words_[next_];
    const bool acts = list_ == List::turned || list_ == List::kept;
    if (is_one_of(word, {"it"}) && acts && step_.empty.size() == 1) {
      listed_.push_back(step_.empty[0]);
    } else if ((acts && is_one_of(word, {"it", "for", "until", "to", "left", "is", "are", "a",
                                         "minutes", "seconds"})) ||
               (is_one_of(word, {"running", "left", "nothing"}) && list_ == List::awaited) ||
               (is_unit(word) && (next_ == 0 || !as_fraction(words_[next_ - 1])))) {
      fail(in_quotes(word) +
           " is unclear here; name each glass, and give each wait its own clause");
    }
    said_nothing_ |= is_one_of(word, {"nothing"});
    ++next_;
  }

  // Reads words that say what is done. Returns false if the next word is none of those.
  bool read_action() {
    const bool starts_glass = is_one_of(peek(), {"start"}) &&
                              (glass_meant_by(peek(1)) || is_one_of(peek(1), {"both", "all"}));
    if (accept({"turn", "flip", "restart"}) || (starts_glass && accept({"start"}))) {
      end_list(List::turned);
      ++turns_;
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
      repeat_turn(*times);
      next_ += 2;
      while (accept({"once", "after", "each"})) {
        if (is_one_of(words_[next_ - 1], {"each"})) accept({"wait"});
      }
    } else if (list_ == List::turned && accept({"twice"})) {
      repeat_turn(2);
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
    if (plan_.sizes.empty())
      fail(
          "expected the glasses first, as in \"Glasses: 4, 7\"; start a title or other prose with "
          "#");
    if (std::ranges::all_of(
            words_.begin() + static_cast<std::ptrdiff_t>(next_), words_.end(),
            [](const std::string& word) { return is_filler(word) || word == "." || word == ":"; }))
      fail("expected a step such as \"turn A\" or \"wait\"");
    step_ = {.line = line_};
    has_when_ = false;
    while (next_ < words_.size()) {
      const bool is_article = peek() == "a" && peek(1) == "glass";
      if (!by_name_.contains(lower_case(peek())) && (read_moment() || read_action())) continue;
      if (accept({".", ":", "then"})) {
        end_list(List::subject);
        is_in_clause_ = false;
      } else if (accept({"all"}) || (plan_.sizes.size() == 2 && accept({"both"}))) {
        for (std::uint32_t glass = 0; glass < plan_.sizes.size(); ++glass) listed_.push_back(glass);
      } else if (const auto glass = glass_meant_by(peek()); glass && !is_article) {
        listed_.push_back(*glass);
        ++next_;
        accept({","});
      } else if (is_article || is_filler(peek())) {
        read_filler();
      } else {
        fail(in_quotes(peek()) +
             " is no glass, and no word of a plan such as turn, wait, start or stop; free prose is "
             "not read, so write a step such as \"turn A\" on each line");
      }
    }
    end_list(List::subject);
    end_step();
  }

  const text::Input* text_;
  bool is_strict_;
  Plan plan_;
  std::map<std::string, std::uint32_t> by_name_;
  std::map<Fraction, Glasses> by_size_;
  std::vector<SetAside> set_aside_;
  std::vector<std::string> bare_times_;
  std::array<std::size_t, 2> listed_aside_{};  // blanks, and comments
  // Where the glasses are listed with commas and no spaces; 0 if they are not.
  std::uint64_t comma_line_ = 0;
  // The glasses that some step turns.
  std::set<std::uint32_t> used_;
  std::uint64_t line_ = 0;
  std::optional<std::uint64_t> last_number_;
  Words words_;
  std::size_t next_ = 0;
  Step step_;
  std::set<std::pair<List, std::uint32_t>> in_step_;
  // The glasses of the clause that is being read, and what it says of them.
  Glasses listed_;
  List list_ = List::subject;
  bool said_nothing_ = false;
  // Of the step: how many clauses turn glasses, and whether one starts with "when".
  std::size_t turns_ = 0;
  bool has_when_ = false;
  // An action was read, and no full stop since.
  bool is_in_clause_ = false;
  // The first letter of each unit that was named.
  std::set<char> units_;
};

}  // namespace

WrittenPlan read_plan(text::Input& text, bool strict, const Execution& execution) {
  Reader reader(text, strict);
  for (std::string_view rest = text.whole(); !rest.empty();) {
    check_stop(execution);
    reader.read(text::take_line(rest));
  }
  return reader.finish();
}

}  // namespace fano::detail::hourglass
