// A completion in words: what is missing or why nothing fits, and the reasoning step by step.
#include <map>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/jobs/complete/complete.hpp"
#include "fano/verifiers/existence.hpp"

namespace fano::detail::completing {
namespace {

using Outcome = completion::Completion::Outcome;

class CompletionText {
 public:
  CompletionText(const completion::Completion& completion, const DesignTerms& terms, bool affine)
      : completion_(&completion),
        terms_(&terms),
        deck_(&terms.structure().design),
        affine_(affine),
        order_((*deck_)[0].size() - (affine ? 0 : 1)) {}

  [[nodiscard]] Message headline() const {
    if (completion_->outcome != Outcome::found) return failure();
    const std::size_t missing = completion_->missing.size();
    if (missing == 0) {
      return either({"nothing is missing: all {total} cards are there", cards()},
                    {"nothing is missing: all {total} lines are there", cards()});
    }
    const Message loss =
        either({"{count} of the {total} cards {count|is|are} missing", missing, cards()},
               {"{count} of the {total} lines {count|is|are} missing", missing, cards()});
    if (!completion_->unique)
      return {"{loss}. Here is one answer; whether it is the only one was not settled {limit}",
              loss, limit(completion_->limit)};
    if (*completion_->unique) return {"{loss}, and this answer is proved to be the only one", loss};
    return {"{loss}. There are several answers, and this is one", loss};
  }

  void add_remarks(CompleteResult& result) const {
    std::vector<Message>& remarks = result.remarks;
    const std::size_t made_up = result.new_symbols.size();
    if (completion_->unique == false) remarks.push_back(what_answers_share(made_up > 0));
    if (made_up > 0) {
      std::vector<std::string> quoted;
      for (const std::string& name : result.new_symbols) quoted.push_back(in_quotes(name));
      constexpr std::size_t most_shown = 12;
      const Message names = list_of(verbatim(quoted, most_shown), made_up);
      remarks.push_back(either({"{count|symbol} {count|is|are} on none of your cards, so we made "
                                "up {count|a name|names}: {names}.",
                                made_up, names},
                               {"{count|point} {count|is|are} on none of your lines, so we made up "
                                "{count|a name|names}: {names}.",
                                made_up, names}));
    }
    constexpr std::uint64_t retail_order = 7;
    const std::size_t missing = completion_->missing.size();
    if (affine_ || order_ != retail_order || missing < 2) return;
    remarks.push_back(missing == 2 ? Message("A new retail box has 55 cards, so it already lacks "
                                             "two: if this is one, nothing is lost.")
                                   : Message("A new retail box has 55 cards, so it already lacks "
                                             "two: if this is one, you have lost {count}.",
                                             missing - 2));
  }

  [[nodiscard]] Message addable() const {
    const completion::Extension& extension = completion_->addable;
    const std::size_t count = extension.cards.size();
    if (completion_->outcome == Outcome::crowded_symbol)
      return {"Only cards with that symbol can be added, and they make no game."};
    if (count == 0)
      return extension.is_maximal ? Message("Not one card can be added.")
                                  : Message("We found no card that can be added.");
    if (extension.is_maximal)
      return {
          "{count|card} can still be added, after which none fits; another choice may go further:",
          count};
    return {"{count|card} can still be added at least; another choice may go further:", count};
  }

  [[nodiscard]] std::vector<Message> explanation() const {
    std::vector<Message> steps{
        either({"In a full deck of order {order}, each symbol is on {count} cards, and every two "
                "symbols are together on exactly one.",
                order_, order_ + 1},
               {"In an affine plane of order {order}, each point is on {count} lines, and every "
                "two points are together on exactly one.",
                order_, order_ + 1})};
    std::vector<std::uint64_t> lack(deck_->point_count(), order_ + 1);
    for (const Point symbol : deck_->incidences()) lack[symbol] -= lack[symbol] > 0 ? 1 : 0;
    std::map<std::uint64_t, Card> short_of;
    for (Point symbol = 0; symbol < lack.size(); ++symbol) short_of[lack[symbol]].push_back(symbol);
    short_of.erase(0);
    for (const auto& [count, symbols] : short_of)
      steps.emplace_back("Short of {cards}: {symbols}.", terms_->block_count(count),
                         all_of(symbols));
    for (const completion::Deduction& deduction : completion_->deductions) {
      steps.push_back(step(deduction, lack));
      for (const Point symbol : deduction.card) --lack[symbol];
    }
    if (const std::size_t forced = completion_->deductions.size();
        forced < completion_->missing.size()) {
      const Message left = terms_->block_count(completion_->missing.size() - forced);
      steps.push_back(forced == 0
                          ? Message("The {cards} came from trying out the choices.", left)
                          : Message("The other {cards} came from trying out the choices.", left));
    }
    if (completion_->by_classification) {
      steps.push_back(either({"There is only one plane of order {order}, and we tried every way to "
                              "lay your cards on it.",
                              order_},
                             {"There is only one plane of order {order}, and we tried every way to "
                              "lay your lines on it.",
                              order_}));
    }
    return steps;
  }

 private:
  [[nodiscard]] std::uint64_t cards() const { return plane_size(order_) - (affine_ ? 1 : 0); }

  [[nodiscard]] Message either(Message of_deck, Message of_affine_plane) const {
    return std::move(affine_ ? of_affine_plane : of_deck);
  }

  [[nodiscard]] static Message limit(Outcome outcome) {
    if (outcome == Outcome::out_of_memory) return {"within the limit on memory"};
    return if_offered({"in the time (see {option})", option_name("deadline")}, "in the time");
  }

  [[nodiscard]] Message all_of(const Card& symbols) const {
    std::vector<Message> names;
    for (const Point symbol : symbols) names.push_back(Message::verbatim(terms_->point(symbol)));
    return list_of(std::move(names));
  }

  // In an affine plane, the search also knows directions as points.
  [[nodiscard]] Message name(Point symbol) const {
    if (symbol >= deck_->point_count()) return {"a direction"};
    return Message::verbatim(terms_->point(symbol));
  }

  [[nodiscard]] Message what_answers_share(bool has_made_up_names) const {
    const auto& common = completion_->common;
    if (!common)
      return either("Which cards all answers share was not settled.",
                    "Which lines all answers share was not settled.");
    if (common->empty())
      return either("No card is in every answer.", "No line is in every answer.");
    const Message marked = terms_->block_count(common->size());
    if (has_made_up_names)
      return {"Every answer has the {cards} marked *, made-up names aside.", marked};
    return {"Every answer has the {cards} marked *.", marked};
  }

  [[nodiscard]] Message step(const completion::Deduction& deduction,
                             const std::vector<std::uint64_t>& lack) const {
    const auto [first, second] = deduction.pair;
    const std::size_t unknown = (*deck_)[0].size() - deduction.card.size();
    Message card = all_of(deduction.card);
    if (unknown > 0)
      card = {"{known}, with {symbols} that vanished", card, terms_->point_count(unknown)};
    if (first < lack.size() && lack[first] == 1) {
      return either(
          {"{symbol} now lacks one card, which must hold all that it has not met: {symbols}.",
           name(first), card},
          {"{point} now lacks one line, which must hold all that it has not met: {points}.",
           name(first), card});
    }
    return either(
        {"{first} and {second} have not met, so one missing card has both. Of the {count|symbol} "
         "that have met neither, only one choice fits every card: {symbols}.",
         name(first), name(second), deduction.strangers, card},
        {"{first} and {second} have not met, so one missing line has both. Of the {count|point} "
         "that have met neither, only one choice fits every line: {points}.",
         name(first), name(second), deduction.strangers, card});
  }

  [[nodiscard]] Message failure() const {
    const Outcome outcome = completion_->outcome;
    if (outcome == Outcome::out_of_time || outcome == Outcome::out_of_memory) {
      return {"undecided: no completion was found or ruled out {limit}; {cards} would be in any",
              limit(outcome), terms_->block_count(completion_->deductions.size())};
    }
    if (outcome == Outcome::open_order) return {"undecided: {reason}", reason()};
    return {"it cannot be completed: {reason}", reason()};
  }

  [[nodiscard]] Message dead_pair(const Message& first, const Message& second) const {
    Message pair =
        either({"{first} and {second} have not met, and no card with both fits", first, second},
               {"{first} and {second} have not met, and no line with both fits", first, second});
    const std::size_t forced = completion_->deductions.size();
    if (forced == 0) return pair;
    const Message claim = either(
        {"{pair} once the {count|card} that others force {count|is|are} added", pair, forced},
        {"{pair} once the {count|line} that others force {count|is|are} added", pair, forced});
    return if_offered({"{claim} ({option})", claim, option_name("explain")}, claim);
  }

  [[nodiscard]] Message reason() const {
    const std::vector<Point>& witnesses = completion_->witnesses;
    switch (completion_->outcome) {
      case Outcome::no_plane:
      case Outcome::open_order:
        return {"that would make a plane of order {order}, and {reason}", order_,
                plane_exists(static_cast<std::uint32_t>(order_)).reason};
      case Outcome::too_many_symbols:
        return either({"it has {count} symbols, and a full deck of order {order} has only {most}: "
                       "some are misspelt, or it was made another way.",
                       deck_->point_count(), order_, plane_size(order_)},
                      {"it has {count} points, and an affine plane of order {order} has only "
                       "{most}: some are misspelt, or it was made another way.",
                       deck_->point_count(), order_, order_ * order_});
      case Outcome::crowded_symbol:
        if (witnesses[0] >= deck_->point_count())
          return {"more than {count} of its lines are parallel", order_};
        return either({"{symbol} is on more than the {count} cards that a full deck allows",
                       name(witnesses[0]), order_ + 1},
                      {"{point} is on more than the {count} lines that an affine plane allows",
                       name(witnesses[0]), order_ + 1});
      case Outcome::not_parallel:
        return {
            "{line} misses both {first} and {second}, which meet; but a point is on one parallel "
            "only",
            terms_->block(witnesses[0]), terms_->block(witnesses[1]), terms_->block(witnesses[2])};
      case Outcome::too_many_classes:
        return {"its lines have more than {count} directions", order_ + 1};
      case Outcome::dead_pair:
        return dead_pair(name(witnesses[0]), name(witnesses[1]));
      default:
        if (!completion_->by_classification)
          return either("every choice of the cards that fit was tried",
                        "every choice of the lines that fit was tried");
        return either(
            {"there is only one plane of order {order}, and these cards fit it in no way", order_},
            {"there is only one plane of order {order}, and these lines fit it in no way", order_});
    }
  }

  const completion::Completion* completion_;
  const DesignTerms* terms_;
  const Design* deck_;
  bool affine_;
  std::uint64_t order_;
};

}  // namespace

void put_into_words(const completion::Completion& completion, const DesignTerms& terms,
                    const CompleteOptions& options, CompleteResult& result) {
  const CompletionText words(completion, terms, options.affine);
  result.headline = words.headline();
  result.summary = message_at(terms.structure().origin.name, 0, result.headline);
  // The cards follow.
  if (!completion.missing.empty()) result.summary += Message::verbatim(":");
  if (result.addable) result.summary += Message::verbatim("\n") + words.addable();
  words.add_remarks(result);
  if (options.explain) result.explanation = words.explanation();
}

}  // namespace fano::detail::completing
