// Finds the lists of cards in a program or a JSON file, by shape alone. Every list of lists is a
// design. Where there is none, the commonest kind of list that stands alone makes the cards of one.
//
// These are guesses, and need not be safe: whatever they leave out goes to the audit, which refuses
// the file if it could be a card.
#include "fano/formats/lists/detail/list_finder.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/audit/audit.hpp"
#include "fano/formats/lists/detail/symbol_names.hpp"
#include "fano/formats/lists/lists.hpp"

namespace fano::detail::lists {
namespace {

// Words that only show a value or hand it on, and words that only build a list or a design of what
// they are given. A word that is missing here costs a refusal, and never a wrong answer.
constexpr std::array<std::string_view, 21> harmless_words{
    "print",     "println", "printf",  "pprint", "puts",   "echo",      "log",
    "writeline", "disp",    "display", "cout",   "dumps",  "stringify", "len",
    "length",    "size",    "tolist",  "freeze", "return", "export",    "exports"};
constexpr std::string_view building_words =
    "list set frozenset tuple dict array asarray matrix vector seq tensor dataframe sorted c rbind "
    "of aslist listof arrayof setof mutablelistof new vec add append push push_back emplace_back "
    "addcard add_card card block line deck incidencestructure blockdesign pairwisebalanceddesign "
    "balancedincompleteblockdesign";

[[noreturn]] void refuse_change(const text::Input& input, std::uint64_t line) {
  input.fail(line,
             "this statement may change the list of cards, and fano runs no program; take it out, "
             "or print the finished list and give that");
}

// The sizes and symbols of some cards. It knows nothing of whether they are a valid deck.
struct CardTally {
  CardTally(const brackets::Brackets& text, const Values& items) {
    for (const Value* item : items) add(text, *item);
    const auto count = [](const auto& entry) { return entry.second; };
    if (!sizes.empty()) width = std::ranges::max_element(sizes, {}, count)->first;
  }

  void add(const brackets::Brackets& text, const Value& card) {
    if (card.depth > 1) {
      for (const Value& part : card.parts) add(text, part);
    }
    if (card.depth != 1) return;
    const std::vector<std::string> names = SymbolNames(text).on(card);
    ++cards;
    ++sizes[names.size()];
    entries += names.size();
    is_legend =
        is_legend && names.size() == 2 && text::is_digits(names[0]) != text::is_digits(names[1]);
    for (const std::string& name : names) {
      numbers += text::is_digits(name) ? 1 : 0;
      has_fractions = has_fractions || (name.find_first_not_of("-.0123456789") == text::npos &&
                                        !text::is_digits(name));
      symbols.insert(name);
    }
  }

  // Whether no symbol comes twice, as in a parallel class.
  [[nodiscard]] bool is_partition() const { return cards > 1 && symbols.size() == entries; }
  [[nodiscard]] bool is_like_a_deck() const {
    return !is_legend && !has_fractions && !is_partition();
  }
  [[nodiscard]] bool shares_with(const CardTally& other) const {
    return std::ranges::any_of(symbols, [&](auto& name) { return other.symbols.contains(name); });
  }

  // Whether this is a legend, measurements, or a table that has nothing to do with `deck`.
  [[nodiscard]] bool is_other_data_than(const CardTally& deck) const {
    return deck.is_like_a_deck() &&
           (is_legend || has_fractions || (is_partition() && !shares_with(deck)));
  }

  // Whether this may be more cards of `deck`. They must share symbols. Then this is a scrap of
  // under three cards, or both lists together are under one and a half full decks.
  [[nodiscard]] bool may_be_part_of(const CardTally& deck) const {
    const std::size_t full_deck = width * width - width + 1;
    return shares_with(deck) && ((cards < 3 && deck.cards >= 3) ||
                                 (width == deck.width && 2 * (cards + deck.cards) < 3 * full_deck));
  }

  std::set<std::string> symbols;
  std::map<std::size_t, std::size_t> sizes;
  std::size_t cards = 0;
  std::size_t entries = 0;
  std::size_t numbers = 0;
  std::size_t width = 0;  // the commonest size
  bool has_fractions = false;
  bool is_legend = true;  // each row is a number and a name
};

class ListFinder {
 public:
  using Kind = Value::Kind;

  explicit ListFinder(const brackets::Brackets& text) : text_(&text) {}

  FoundLists run(const Value& root) && {
    if (root.run.empty()) text_->input().fail(0, "is empty: expected a list of blocks");
    found_.is_bare = true;
    for (std::uint32_t token = 0; token < root.run.last; token = text_->next(token))
      found_.is_bare = found_.is_bare && text_->text(token) == "[";
    for (const Value& part : root.parts) visit(part, true);
    if (found_.decks.empty()) {
      gather_cards();
    } else if (!are_plainly_designs()) {
      relate_decks();
    }
    submit_to_audit();
    if (!found_.is_bare) refuse_unknown_calls();
    return std::move(found_);
  }

 private:
  // Looks for decks in a value, from the outside in. Lists of symbols that are in none are noted.
  void visit(const Value& value, bool at_top) {
    if (value.kind != Kind::term && (take_declared(value) || take_list(value, at_top))) return;
    if (value.kind == Kind::record && value.depth > 0 && text_->text(value.group) == "{" &&
        std::ranges::count(value.parts, 1, &Value::depth) > 1)
      unclear_card_ = &value;
    const auto holds_groups = [](const Value& part) {
      return part.kind == Kind::term && part.size() > 0;
    };
    if (value.kind != Kind::term && value.depth <= 1 &&
        std::ranges::none_of(value.parts, holds_groups)) {
      loose_.push_back(&value);
    } else {
      for (const Value& part : value.parts) visit(part, false);
    }
  }

  // Takes a value that says that it is a design: {"blocks": [...]}, IncidenceStructure(blocks) or
  // IncidenceStructure(points, blocks). Returns false if it is none of those.
  bool take_declared(const Value& value) {
    const Value* const format = value.field("format");
    const bool is_ours = format != nullptr && text_->name(format->run) == "fano-design";
    const std::string_view callee = text_->callee(value.group);
    const Value* list = value.blocks();
    for (const std::string_view key : {"hadamard", "squares"}) {
      if (value.field(key) != nullptr) list = value.field(key);
    }
    const Value* points =
        value.field("points") != nullptr ? value.field("points") : value.field("v");
    const bool constructs = callee.ends_with("Structure") || callee.ends_with("Design");
    for (std::size_t i = 0; constructs && i < std::min<std::size_t>(value.parts.size(), 2); ++i) {
      if (value.parts[i].depth < 2 || !value.parts[i].key.empty()) continue;
      list = &value.parts[i];
      if (i == 1) points = value.parts.data();
    }
    if (list == nullptr && is_ours)
      text_->fail(value.run.first, "expected an object with \"blocks\"");
    if (list == nullptr || (list->depth == Value::mixed && list->kind == Kind::list)) return false;
    found_.decks.push_back(
        {parts_of(*list), list, &value, points, is_ours ? value.field("version") : nullptr});
    if (is_ours || constructs) return true;
    for (const Value& part : value.parts) {
      if (is_key_of_appearance(part.key)) {
        passed_over_.push_back(&part);
      } else if (&part != list && &part != points && part.key != "classes") {
        visit(part, false);
      }
    }
    return true;
  }

  // Takes a value as a deck if its shape allows. Two cards make a list of cards, whatever else is
  // in it: the reader reports that. A record or a call may have two lists for other reasons, and
  // needs three.
  bool take_list(const Value& value, bool at_top) {
    std::size_t lists = 0;
    std::size_t cards = 0;
    for (const Value& part : value.parts) {
      if (value.kind == Kind::record && part.depth > 1) return false;
      if (part.depth == 0 || part.depth == Value::mixed) continue;
      lists += 1;
      cards += part.depth > 1 || part.size() > 1 ? 1 : 0;
    }
    const bool is_list = value.kind == Kind::list && text_->text(value.group) != "(";
    const bool is_pure = lists > 0 && lists == value.parts.size();
    // With no card of two symbols, it is more likely a type such as [[Int]].
    const bool stands_alone =
        at_top && is_list && text_->callee(value.group).empty() && (cards > 0 || found_.is_bare);
    const bool suffices =
        cards > 2 || (cards == 2 && (is_list || (is_pure && (at_top || value.kind == Kind::list))));
    if (value.kind == Kind::list && value.depth == Value::mixed && 2 * cards <= value.parts.size())
      return false;
    if (!suffices && !(stands_alone && is_pure)) return false;
    found_.decks.push_back({parts_of(value), &value});
    return true;
  }

  // Whether the decks are surely separate designs, as they are when we write them. That is worth
  // telling without a look at every symbol.
  [[nodiscard]] bool are_plainly_designs() const {
    const auto& decks = found_.decks;
    const auto is_class = [&](const FoundDeck& deck) {
      return CardTally(*text_, deck.items).is_partition();
    };
    return decks.size() == 1 || std::ranges::all_of(decks, &FoundDeck::declaration) ||
           (found_.is_bare && !is_class(decks[0]) && !is_class(decks[1]) &&
            !is_block_of_tuples(decks[0]));
  }

  // Whether the "deck" is rather one block of points with coordinates, as in [(0, 0), (0, 1), (0,
  // 2)] on each line. There must be no fewer such lists than this one has pairs or triples.
  [[nodiscard]] bool is_block_of_tuples(const FoundDeck& deck) const {
    return found_.decks.size() >= std::max<std::size_t>(deck.items.size(), 3) &&
           std::ranges::all_of(deck.items, [&](const Value* item) {
             return text_->is_group(item->run, "(") && item->size() <= 3;
           });
  }

  // Several lists may be other data, classes of one design, blocks, or parts of one deck.
  void relate_decks() {
    std::vector<CardTally> tallies;
    for (const FoundDeck& deck : found_.decks) tallies.emplace_back(*text_, deck.items);
    const auto likeness = [](const CardTally& tally) {
      return std::pair(tally.is_like_a_deck(), tally.entries);
    };
    const CardTally& main = *std::ranges::max_element(tallies, {}, likeness);
    const auto classes = std::ranges::count_if(tallies, [&](const CardTally& tally) {
      return tally.is_partition() && tally.shares_with(main);
    });
    found_.are_classes = classes > 1 && 2 * classes >= std::ssize(tallies) &&
                         std::ranges::none_of(found_.decks, &FoundDeck::declaration);
    if (found_.are_classes) return;
    std::vector<FoundDeck> kept;
    const bool are_blocks = is_block_of_tuples(found_.decks[0]);
    for (std::size_t i = 0; i < tallies.size(); ++i) {
      const FoundDeck& deck = found_.decks[i];
      const bool is_settled = found_.is_bare || deck.declaration != nullptr || &tallies[i] == &main;
      if (are_blocks) {
        kept.resize(1);
        kept[0].items.push_back(deck.list);
      } else if (is_settled || !tallies[i].is_other_data_than(main)) {
        if (!is_settled && tallies[i].may_be_part_of(main))
          text_->fail(deck.list->run.first,
                      "this list could be more cards of another list in the file, or a deck of its "
                      "own; join the lists, or put each in its own file");
        kept.push_back(deck);
      }
    }
    found_.decks = std::move(kept);
  }

  // What introduces a list on its line, whatever the numbers: "row7 = " is "row=".
  [[nodiscard]] std::string lead_of(const Value& list) const {
    constexpr std::ptrdiff_t longest = 200;
    const char* const start = text_->text(list.run.first).data();
    std::string_view before(start - std::min(start - text_->source().data(), longest), start);
    std::string lead(before.substr(before.find_last_of("\n;,") + 1));
    std::erase_if(lead,
                  [](char letter) { return text::is_digit(letter) || text::is_space(letter); });
    return lead;
  }

  // Makes one deck of lists that stand alone, such as one in each statement. The commonest shape of
  // list is a card. So is any list that is introduced as two cards are.
  void gather_cards() {
    if (unclear_card_ != nullptr)
      text_->fail_expecting(unclear_card_->run, "a card with one list, or with its \"symbols\"");
    // Whether it is of numbers or strings, its size, and how it is opened.
    using Shape = std::tuple<bool, std::size_t, std::string_view, std::string_view>;
    std::map<Shape, Values> by_shape;
    for (const Value* list : loose_) {
      if (list->kind != Kind::list || list->size() < 2) continue;
      const bool is_literal = !text::is_letter(*text_->text(list->inside.last - 1).data());
      by_shape[{is_literal, list->size(), text_->text(list->group), text_->callee(list->group)}]
          .push_back(list);
    }
    // A shape weighs by the symbols in all its lists but one. Literals count three times as much as
    // bare words, which may be code.
    const auto weight = [](const auto& entry) {
      return (entry.second.size() - 1) * std::get<1>(entry.first) *
             (std::get<0>(entry.first) ? 3 : 1);
    };
    const auto commonest = std::ranges::max_element(by_shape, {}, weight);
    // Two lists of bare words are more likely the arguments of two calls.
    if (commonest == by_shape.end() ||
        commonest->second.size() < (std::get<0>(commonest->first) ? 2U : 3U)) {
      if (found_.is_bare && text_->all().last == 1) text_->fail(0, "the list of blocks is empty");
      const Message complaint =
          "looks like a program or JSON, but no list of cards is written out in it; give a list "
          "such as [[1, 2, 3], [1, 4, 5]]";
      text_->input().fail(0, if_offered({"{complaint}, or say {option} for one card a line",
                                         complaint, option_name("input_format", "blocks")},
                                        complaint));
    }
    std::map<std::string, std::size_t> leads;
    for (const Value* card : commonest->second) ++leads[lead_of(*card)];
    const std::set<const Value*> cards(commonest->second.begin(), commonest->second.end());
    std::ranges::copy_if(
        loose_, std::back_inserter(found_.decks.emplace_back().items), [&](const Value* list) {
          const bool is_opened_alike = list->kind == Kind::record ||
                                       text_->callee(list->group) == std::get<3>(commonest->first);
          return cards.contains(list) || (is_opened_alike && leads[lead_of(*list)] > 1);
        });
  }

  // The stretches of the text that the reading has used, for the audit.
  [[nodiscard]] std::vector<std::string_view> used_text() const {
    std::vector<std::string_view> used;
    const auto use = [&](const Value* value) {
      if (value == nullptr) return;
      // The key of a list in JSON is its label.
      brackets::Brackets::Run run = value->run;
      if (!value->key.empty() && text_->type(run.first - 2) == brackets::Brackets::Type::string)
        run.first -= 2;
      used.push_back(text_->source(run));
    };
    for (const FoundDeck& deck : found_.decks) {
      const Value* const whole = deck.declaration;
      if (deck.list == nullptr) std::ranges::for_each(deck.items, use);
      if (deck.version != nullptr) use(whole);
      use(deck.list);
      use(deck.points);
      if (whole == nullptr) continue;
      use(whole->field("classes"));
      if (const std::string_view callee = text_->callee(whole->group); !callee.empty())
        used.push_back(callee);
    }
    return used;
  }

  // The function to which a pair of brackets is handed, as in "f(...)" or "deck = f [...]".
  [[nodiscard]] std::string_view function_of(std::uint32_t group) const {
    if (text_->text(group) == "{") return {};
    const bool is_applied = text_->text_before(group, 2) == "=" && !text_->starts_line(group) &&
                            !text_->follows_comma(group) &&
                            text_->type(group - 1) == brackets::Brackets::Type::word;
    return is_applied ? text_->text_before(group) : text_->callee(group);
  }

  // Throws Error if cards are handed to a function that may return other cards.
  void refuse_unknown_calls() const {
    std::vector<std::uint32_t> cards;
    for (const FoundDeck& deck : found_.decks)
      std::ranges::transform(deck.items, std::back_inserter(cards), &Value::group);
    std::ranges::sort(cards);
    for (std::uint32_t token = 0; token < text_->all().last; ++token) {
      if (text_->type(token) != brackets::Brackets::Type::group) continue;
      const std::string function = lower_case(function_of(token));
      if (function.empty() || std::ranges::count(harmless_words, function) > 0 ||
          text::is_among(function, building_words))
        continue;
      const auto card = std::ranges::upper_bound(cards, token);
      if (card != cards.end() && *card < text_->next(token))
        refuse_change(text_->input(), text_->line(token));
    }
  }

  [[nodiscard]] audit::CardShape shape_of_cards() const {
    Values items;
    for (const FoundDeck& deck : found_.decks)
      std::ranges::copy(deck.items, std::back_inserter(items));
    const CardTally tally(*text_, items);
    audit::CardShape shape{
        {}, tally.symbols.size(), tally.width, 2 * tally.numbers > tally.entries};
    for (const std::string& name : tally.symbols) shape.symbols.add(name);
    return shape;
  }

  // Throws Error if the audit finds a card or a change in the rest of the text, which is otherwise
  // listed as set aside.
  void submit_to_audit() {
    std::vector<std::string_view> reported;
    std::vector<brackets::Brackets::Comment> doubtful;
    for (const brackets::Brackets::Comment& comment : text_->comments()) {
      reported.push_back(comment.text);
      found_.set_aside.push_back(
          text::set_aside_as(SetAside::Reason::comment, comment.line, comment.text));
      // These marks start comments in few languages, and may be part of a damaged card.
      if (comment.text.find_first_of("%-") == 0) doubtful.push_back(comment);
    }
    for (const Value* value : passed_over_) reported.push_back(text_->source(value->run));
    const audit::RestOfProgram rest(text_->source(), used_text(), reported);
    const std::vector<std::uint64_t> unused = rest.unused_lines();
    if (unused.empty() && doubtful.empty() && passed_over_.empty()) return;

    std::vector<std::string_view> lines;
    for (std::string_view source = text_->source(); !source.empty();)
      lines.push_back(text::take_line(source));
    const audit::CardShape shape = shape_of_cards();
    for (const auto& [line, comment] : doubtful) {
      if (!audit::RestOfProgram(comment, {}, {}).stray_card(shape)) continue;
      text_->input().fail(
          line,
          Message(
              "{text} could be a card or a comment; put it in the list of cards, or behind \"#\"",
              in_quotes(comment)));
    }
    if (const auto line = rest.stray_card(shape)) {
      text_->input().fail(*line, Message("{text} could be a card, but is not written as the others "
                                         "are; put it in their list, or take it out",
                                         in_quotes(text::trimmed(lines[*line - 1]))));
    }
    refuse_changes(text_->input(), rest);
    const bool is_json = text_->text(0) == "{" && text_->next(0) == text_->all().last;
    for (const std::uint64_t line : unused) {
      const std::string_view content = text::trimmed(lines[line - 1]);
      const bool is_prose =
          content[0] >= 'A' && content[0] <= 'Z' && content.find_first_of("=;[{") == text::npos;
      const auto reason = is_prose ? SetAside::Reason::prose : SetAside::Reason::code;
      found_.set_aside.push_back(
          text::set_aside_as(is_json ? SetAside::Reason::header : reason, line, content));
    }
    std::ranges::stable_sort(found_.set_aside, {}, &SetAside::line);
  }

  const brackets::Brackets* text_;
  Values loose_;        // lists of symbols, and records with no list, that are in no list of cards
  Values passed_over_;  // how a deck is drawn
  const Value* unclear_card_ = nullptr;  // a record with two lists
  FoundLists found_;
};

}  // namespace

Values parts_of(const Value& list) {
  Values parts;
  for (const Value& part : list.parts) parts.push_back(&part);
  return parts;
}

FoundLists find_lists(const brackets::Brackets& text, const Value& root) {
  return ListFinder(text).run(root);
}

void refuse_changes(const text::Input& input, const audit::RestOfProgram& rest) {
  if (const auto line = rest.change(harmless_words)) refuse_change(input, *line);
}

}  // namespace fano::detail::lists
