// Finds the lists of cards in a program or a JSON file, by shape alone. Every list of lists is a
// design; where there is none, the lists that stand alone are the cards of one. All else is set
// aside, unless it could be a card: then the file is refused, since we run no program.
#include "fano/formats/lists/detail/list_finder.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_set>
#include <utility>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/lists/detail/list_changes.hpp"
#include "fano/formats/lists/detail/literals.hpp"
#include "fano/formats/lists/detail/row_profile.hpp"

namespace fano::detail {
namespace {

// How a line starts, whatever its numbers and spaces: "row7 = " is "row=".
std::string pattern_of(std::string_view line) {
  std::string pattern;
  for (const char letter : line.substr(0, 200)) {
    if (!is_digit(letter) && !is_space(letter)) pattern += letter;
  }
  return pattern;
}

bool is_a_sentence(std::string_view line) {
  return !line.empty() && line[0] >= 'A' && line[0] <= 'Z' && line.find_first_of("=;[{") == npos;
}

class ListFinder {
 public:
  using Run = Brackets::Run;
  using Runs = std::vector<Run>;
  using Form = FoundLists::Form;

  ListFinder(const Brackets& text, std::string_view source, std::span<const SetAside> doubtful)
      : text_(&text), doubtful_(doubtful), literals_(text), used_(text.all().last, false) {
    while (!source.empty()) lines_.push_back(take_line(source));
  }

  FoundLists run() && {
    const Run all = text_->all();
    if (all.empty()) text_->input().fail(0, "is empty: expected a list of blocks");
    found_.is_bare = true;
    for (std::uint32_t token = all.first; token < all.last; token = text_->next(token))
      found_.is_bare = found_.is_bare && text_->text(token) == "[";
    search(all, true);
    if (found_.values.empty()) {
      choose_rows();
    } else {
      choose_values();
    }
    account_for_the_rest();
    return std::move(found_);
  }

 private:
  void search(Run run, bool at_top) {
    for (std::uint32_t token = run.first; token < run.last; token = text_->next(token)) {
      if (text_->type(token) == Brackets::Type::group) visit({token, text_->next(token)}, at_top);
    }
  }

  void visit(Run group, bool at_top) {
    const std::string_view callee = literals_.callee(group.first);
    const Runs items = text_->items(text_->inside(group.first));
    const bool constructs = text_->text(group.first) == "(" &&
                            (callee.ends_with("Structure") || callee.ends_with("Design"));
    if (constructs && std::ranges::any_of(items, [&](Run item) { return has_nested(item); })) {
      found_.values.push_back({group, Form::constructor});
    } else if (const auto record = literals_.fields(group); !record.empty()) {
      visit_record(group, record, at_top);
    } else if (is_list_of_cards(group, items, at_top && callee.empty())) {
      found_.values.push_back({group, Form::list});
    } else if (!std::ranges::all_of(items, [&](Run item) { return is_symbol(item); })) {
      search(text_->inside(group.first), false);
    } else if (!is_subscript(group, items)) {
      loose_.push_back(group);
    }
  }

  void visit_record(Run group, const Literals::Fields& record, bool at_top) {
    const Run* blocks = literals_.blocks_field(record);
    if (blocks != nullptr && literals_.depth(*blocks) == Literals::mixed &&
        literals_.fields(*blocks).empty())
      blocks = nullptr;
    const Run* const format = find_field(record, "format");
    const bool is_ours = format != nullptr && text_->name(*format) == "fano-design";
    const bool is_design = is_ours || blocks != nullptr || find_field(record, "squares") != nullptr;
    std::size_t cards = 0;
    bool has_more = false;
    for (const auto& [key, value] : record) {
      const int depth = is_design || is_key_of_appearance(key) ? 0 : literals_.depth(value);
      cards += depth == 1 ? 1 : 0;
      has_more = has_more || depth > 1;
    }
    if (!has_more && (cards > 2 || (at_top && cards > 0 && cards == record.size() &&
                                    group.first == 0 && group.last == text_->all().last))) {
      found_.values.push_back({group, Form::named_blocks});
      return;
    }
    if (is_design) found_.values.push_back({group, Form::object});
    if (cards == 2 && !literals_.list_of(group) && !unclear_card_) unclear_card_ = group;
    for (const auto& field : record) {
      const std::string_view key = field.name;
      const bool is_read = is_ours || &field.value == blocks || key == "squares" ||
                           key == "points" || key == "v" || key == "classes";
      if (is_design && is_read) {
        use(field.value);
      } else if (!is_key_of_appearance(key)) {
        search(field.value, false);
      }
    }
  }

  [[nodiscard]] bool has_nested(Run item) const {
    while (!item.empty() && text_->type(item.first) != Brackets::Type::group) ++item.first;
    return literals_.depth(item) > 1;
  }

  // Two cards make a list of cards, whatever else is in it: the reader reports that.
  [[nodiscard]] bool is_list_of_cards(Run group, const Runs& items, bool stands_alone) const {
    const bool is_call = text_->text(group.first) == "(";
    std::size_t cards = 0;
    std::size_t lists = 0;
    bool is_mixed = false;
    std::size_t flat = 0;
    for (const Run item : items) {
      const int depth = literals_.depth(item);
      is_mixed = is_mixed || depth == Literals::mixed;
      if (depth == 0 || depth == Literals::mixed) continue;
      flat += depth == 1 ? 1 : 0;
      ++lists;
      if (cards < 3 && (depth > 1 || literals_.items(item, "a list").size() > 1)) ++cards;
    }
    if (is_mixed) return !is_call && flat > 1 && 2 * flat > items.size();
    if (stands_alone && !is_call && lists > 0 && lists == items.size()) return true;
    return cards > 2 || (cards == 2 && (!is_call || lists == items.size()));
  }

  [[nodiscard]] bool is_symbol(Run item) const {
    if (item.last == item.first + 1 && text_->type(item.first) != Brackets::Type::group)
      return true;
    if (literals_.group_of(item)) return literals_.depth(item) == 0;
    for (std::uint32_t token = item.first; token < item.last; ++token) {
      if (text_->type(token) == Brackets::Type::group || text_->text(token) == ";") return false;
    }
    return true;
  }

  // deck[0], int[7][3], []int and "In [2]:".
  [[nodiscard]] bool is_subscript(Run group, const Runs& items) const {
    if (text_->text(group.first) != "[" || group.first == 0) return false;
    const char before = *(text_->text(group.first).data() - 1);
    const std::string_view name = literals_.callee(group.first);
    // Set[1, 2] and %w[a b] are lists.
    if (items.size() > 1) return is_letter(before) && name.size() > 1 && name[0] >= 'a';
    const bool has_next = group.last < text_->all().last;
    const char after = has_next ? *(text_->text(group.last).data() - 1) : ' ';
    return is_letter(before) || is_digit(before) || before == ']' || before == ')' ||
           (after == ']' && text_->text(group.last) != ";" &&
            text_->line(group.last) == text_->line(group.first));
  }

  // The cards of a value, as far as they can be told before it is read.
  [[nodiscard]] Runs cards_of(const FoundLists::Value& value) const {
    Run run = value.run;
    if (value.form == Form::constructor) return {};
    auto record = literals_.fields(run);
    if (value.form == Form::object) {
      const Run* const blocks = literals_.blocks_field(record);
      if (blocks == nullptr) return {};
      run = *blocks;
      record = literals_.fields(run);
    }
    if (record.empty()) return literals_.items(run, "a list of blocks");
    Runs cards;
    for (const auto& field : record) cards.push_back(field.value);
    return cards;
  }

  // As we write them, and so worth telling without a look at every symbol.
  [[nodiscard]] bool are_plainly_designs() const {
    const auto& values = found_.values;
    const auto is_object = [](const auto& value) { return value.form == Form::object; };
    const auto is_class = [&](const auto& value) {
      return RowProfile(*text_, cards_of(value)).is_partition();
    };
    return values.size() == 1 || std::ranges::all_of(values, is_object) ||
           (found_.is_bare && !is_class(values[0]) && !is_class(values[1]) &&
            !text_->is_group(cards_of(values[0])[0], "("));
  }

  [[nodiscard]] bool is_all_used() const {
    for (std::uint32_t token = 0; token < used_.size();) {
      if (!used_[token] && !is_framing(token)) return false;
      token = used_[token] ? text_->next(token) : token + 1;
    }
    return true;
  }

  void choose_values() {
    for (const auto& value : found_.values) {
      if (value.form != Form::object) use(value.run);
    }
    const bool has_code = !is_all_used();
    if (!has_code && doubtful_.empty() && are_plainly_designs()) return;

    std::vector<RowProfile> profiles;
    for (const auto& value : found_.values) profiles.emplace_back(*text_, cards_of(value));
    deck_ = *std::ranges::max_element(profiles, {}, &RowProfile::likeness_to_a_deck);
    if (has_code && deck_.is_mere_code()) fail_for_want_of_lists();
    std::vector<FoundLists::Value> kept;
    std::vector<RowProfile> kept_profiles;
    for (std::size_t i = 0; i < profiles.size(); ++i) {
      const auto& value = found_.values[i];
      if (has_code && value.form != Form::object && profiles[i].is_other_data_than(deck_)) {
        std::fill(used_.begin() + value.run.first, used_.begin() + value.run.last, false);
      } else {
        kept.push_back(value);
        kept_profiles.push_back(std::move(profiles[i]));
      }
    }
    found_.values = std::move(kept);
    relate(kept_profiles);
  }

  // Several lists may be classes of one design, or parts of one deck, and not designs at all.
  void relate(const std::vector<RowProfile>& profiles) {
    const auto is_list = [](const auto& value) { return value.form == Form::list; };
    const auto is_class = [&](const RowProfile& rows) {
      return rows.is_partition() && rows.shares_with(deck_);
    };
    const bool are_lists = std::ranges::all_of(found_.values, is_list);
    const auto classes = std::ranges::count_if(profiles, is_class);
    found_.are_classes = are_lists && classes > 1 && 2 * classes >= std::ssize(profiles);
    if (are_lists && !found_.are_classes && are_blocks_of_tuples()) {
      for (const auto& value : std::exchange(found_.values, {})) found_.rows.push_back(value.run);
      deck_ = RowProfile(*text_, found_.rows);
      return;
    }
    std::size_t parts = 0;
    for (std::size_t i = 0; i < profiles.size(); ++i) {
      const bool may_be_part = !found_.are_classes && !found_.is_bare &&
                               found_.values[i].form != Form::object &&
                               profiles[i].fits_in_one_deck_with(deck_);
      parts += may_be_part && !(profiles[i] == deck_) ? 1 : 0;
      if (parts == 0) continue;
      text_->fail(found_.values[i].run.first,
                  "this list could be more cards of another list in the file, or a deck of its "
                  "own; join the lists, or put each in its own file");
    }
    for (const RowProfile& rows : profiles) deck_.add_symbols_of(rows);
  }

  // [(0, 0), (0, 1), (0, 2)] on each line: no fewer lists than each has pairs or triples.
  [[nodiscard]] bool are_blocks_of_tuples() const {
    const Runs items = cards_of(found_.values[0]);
    return found_.values.size() > 2 && found_.values.size() >= items.size() &&
           deck_.shape().size <= 3 &&
           std::ranges::all_of(items, [&](Run item) { return text_->is_group(item, "("); });
  }

  [[nodiscard]] std::string lead_of(Run row) const {
    const char* const opener = text_->text(row.first).data();
    const char* start = opener;
    const char* const first = text_->text(0).data();
    while (start > first && opener - start < 200 && start[-1] != '\n' && start[-1] != ';') --start;
    return pattern_of({start, opener});
  }

  // The commonest shape of list is a card. So is any list that is introduced as two cards are, or
  // that could be one by its symbols.
  void choose_rows() {
    if (unclear_card_)
      text_->fail_expecting(*unclear_card_, R"(a card with one list, or with its "symbols")");
    std::map<RowProfile::Shape, Runs> by_shape;
    for (const Run row : loose_) {
      const auto shape = RowProfile::shape_of(*text_, row);
      if (shape.size > 1) by_shape[shape].push_back(row);
    }
    const auto weight = [](const auto& entry) {
      return (entry.second.size() - 1) * entry.first.size *
             (entry.first.kind == RowProfile::Kind::words ? 1 : 3);
    };
    const auto commonest = std::ranges::max_element(by_shape, {}, weight);
    if (commonest == by_shape.end() || commonest->second.size() < 2) fail_for_want_of_lists();
    deck_ = RowProfile(*text_, commonest->second);
    std::unordered_set<std::string> seen;
    for (const Run row : commonest->second) {
      if (std::string lead = lead_of(row); !seen.insert(lead).second)
        leads_.insert(std::move(lead));
    }
    for (const Run row : loose_) {
      if (!leads_.contains(lead_of(row)) && !(makes_a_list(row) && deck_.could_hold(row))) continue;
      found_.rows.push_back(row);
      use(row);
    }
    if (found_.rows.size() < 2) fail_for_want_of_lists();
    deck_ = RowProfile(*text_, found_.rows);
    if (deck_.is_mere_code()) fail_for_want_of_lists();
  }

  // Other calls, such as plane(7, 3, 1), have arguments and no symbols.
  [[nodiscard]] bool makes_a_list(Run row) const {
    static constexpr std::array<std::string_view, 14> endings{
        "add", "append", "push", "back", "insert", "list",  "array",
        "set", "card",   "vec",  "of",   "vector", "tuple", "block"};
    const std::string callee = lower_case(literals_.callee(row.first));
    return text_->text(row.first) != "(" || callee.empty() || callee == "c" ||
           std::ranges::any_of(endings, [&](auto ending) { return callee.ends_with(ending); });
  }

  [[noreturn]] void fail_for_want_of_lists() const {
    if (found_.is_bare && text_->all().last == 1) text_->fail(0, "the list of blocks is empty");
    text_->input().fail(0,
                        "looks like a program or JSON, but no list of cards is written out in it; "
                        "give a list such as [[1, 2, 3], [1, 4, 5]], or one card a line");
  }

  [[noreturn]] void fail_at_stray(std::uint32_t token) const {
    text_->fail(token, fmt::format("{} could be a card, but is not written as the others are; put "
                                   "it in their list, or take it out",
                                   in_quotes(entry_at(token, SetAside::Reason::code).text)));
  }

  void use(Run run) {
    std::fill(used_.begin() + run.first, used_.begin() + run.last, true);
    // Its key is a label.
    const bool has_key = run.first > 1 && text_->text(run.first - 1) == ":" &&
                         text_->type(run.first - 2) == Brackets::Type::string;
    if (has_key) used_[run.first - 2] = true;
  }

  [[nodiscard]] bool is_framing(std::uint32_t token) const {
    const std::string_view word = text_->text(token);
    const bool constructs = token + 1 < used_.size() && used_[token + 1] &&
                            (word.ends_with("Structure") || word.ends_with("Design"));
    return text_->type(token) == Brackets::Type::group || word.empty() || word == ":" ||
           word == ";" || constructs;
  }

  [[nodiscard]] SetAside entry_at(std::uint32_t token, SetAside::Reason reason) const {
    const std::uint64_t line = std::min<std::uint64_t>(text_->line(token), lines_.size());
    return set_aside_as(reason, line, lines_[line - 1]);
  }

  [[nodiscard]] bool is_like_a_row(Run list, std::size_t least) const {
    const auto [size, kind] = RowProfile::shape_of(*text_, list);
    return !found_.rows.empty() && kind == deck_.shape().kind && kind != RowProfile::Kind::words &&
           size >= least && size <= deck_.shape().size + 1;
  }

  // A card in one string, or a list or matrix that has no commas and is not all numbers.
  [[nodiscard]] bool hides_a_card(std::uint32_t token) const {
    if (text_->type(token) == Brackets::Type::string)
      return deck_.could_be_written_in(text_->name({token, token + 1}));
    if (text_->type(token) != Brackets::Type::group) return false;
    const Run inside = text_->inside(token);
    const auto lacks_commas = [&](Run item) {
      return item.last > item.first + 1 && text_->type(item.first) != Brackets::Type::punctuation &&
             text_->type(item.first + 1) != Brackets::Type::punctuation;
    };
    return deck_.could_be_listed_in(inside) &&
           std::ranges::any_of(text_->items(inside), lacks_commas);
  }

  void account_for_the_rest() {
    for (const SetAside& comment : doubtful_) {
      const std::string_view text = comment.text;
      if (!deck_.could_be_written_in(
              text.substr(std::min(text.find_first_not_of("%-"), text.size()))))
        continue;
      text_->input().fail(
          comment.line,
          fmt::format(
              "{} could be a card or a comment; put it in the list of cards, or behind \"#\"",
              in_quotes(text)));
    }
    for (const Run row : loose_) {
      if (used_[row.first]) continue;
      if (makes_a_list(row) ? deck_.could_hold(row) || is_like_a_row(row, 1)
                            : deck_.could_hold(row) && is_like_a_row(row, deck_.shape().size))
        fail_at_stray(row.first);
    }
    if (is_all_used()) return;
    for (std::uint32_t token = 0; token < used_.size(); ++token) {
      if (!used_[token] && hides_a_card(token)) fail_at_stray(token);
    }
    if (const auto change = change_to_lists(*text_, used_)) {
      text_->fail(*change,
                  "the program changes its list of cards here, and fano runs no program; "
                  "print the finished list, and give that");
    }
    for (Run line{}; line.last < used_.size();) {
      line.first = line.last;
      while (line.last < used_.size() && text_->line(line.last) == text_->line(line.first))
        ++line.last;
      account_for_line(line);
    }
  }

  void account_for_line(Run line) {
    std::uint32_t first = line.first;
    while (first < line.last && (used_[first] || is_framing(first))) ++first;
    if (first == line.last) return;
    const bool has_data =
        std::any_of(used_.begin() + line.first, used_.begin() + line.last, std::identity());
    const bool is_json = text_->text(0) == "{" && text_->next(0) == used_.size();
    SetAside entry = entry_at(first, is_json ? SetAside::Reason::header : SetAside::Reason::code);
    if (!is_json && is_a_sentence(entry.text)) entry.reason = SetAside::Reason::prose;
    const std::string pattern = pattern_of(entry.text);
    const auto introduces = [&](const std::string& lead) {
      const bool are_objects = lead.starts_with("{\"") && pattern.starts_with("{\"");
      return are_objects || (!lead.empty() && pattern.starts_with(lead));
    };
    const bool is_excerpt = entry.text.starts_with("...") || entry.text.starts_with("…");
    if (!has_data && (deck_.could_be_listed_in(line) || (is_excerpt && !found_.rows.empty()) ||
                      (leads_.size() < 100 && std::ranges::any_of(leads_, introduces))))
      fail_at_stray(first);
    if (is_json) entry.text = set_aside_as(entry.reason, entry.line, text_->text(first)).text;
    found_.set_aside.push_back(std::move(entry));
  }

  const Brackets* text_;
  std::span<const SetAside> doubtful_;
  Literals literals_;
  std::vector<std::string_view> lines_;
  std::vector<bool> used_;  // for each token
  Runs loose_;              // lists of symbols that are in no list of cards
  std::unordered_set<std::string> leads_;
  std::optional<Run> unclear_card_;  // a record with two lists
  RowProfile deck_{*text_, {}};
  FoundLists found_;
};

}  // namespace

FoundLists find_lists(const Brackets& text, std::string_view source,
                      std::span<const SetAside> doubtful) {
  return ListFinder(text, source, doubtful).run();
}

}  // namespace fano::detail
