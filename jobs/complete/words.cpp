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
        order_((*deck_)[0].size() - (affine ? 0 : 1)),
        card_(terms.block_noun()),
        symbol_(terms.point_noun()),
        whole_(affine ? "an affine plane" : "a full deck") {}

  [[nodiscard]] std::string headline() const {
    if (completion_->outcome != Outcome::found) return failure();
    const std::size_t missing = completion_->missing.size();
    if (missing == 0)
      return fmt::format("nothing is missing: all {} {}s are there", cards(), card_);
    const std::string count = fmt::format("{} of the {} {}s {} missing", missing, cards(), card_,
                                          missing == 1 ? "is" : "are");
    if (!completion_->unique) {
      return fmt::format("{}. Here is one answer; whether it is the only one was not settled {}",
                         count, limit(completion_->limit));
    }
    return count + (*completion_->unique ? ", and this answer is proved to be the only one"
                                         : ". There are several answers, and this is one");
  }

  void add_remarks(CompleteResult& result) const {
    std::vector<std::string>& remarks = result.remarks;
    if (completion_->unique == false) {
      const auto& common = completion_->common;
      remarks.push_back(
          !common ? fmt::format("Which {}s all answers share was not settled.", card_)
          : common->empty()
              ? fmt::format("No {} is in every answer.", card_)
              : fmt::format("Every answer has the {} marked *{}.", counted(common->size(), card_),
                            result.new_symbols.empty() ? "" : ", made-up names aside"));
    }
    if (!result.new_symbols.empty()) {
      std::vector<std::string> names;
      for (const std::string& name : result.new_symbols) names.push_back(in_quotes(name));
      remarks.push_back(
          fmt::format("{} on none of your {}s, so we made up {}: {}.",
                      counted(names.size(), symbol_) + (names.size() == 1 ? " is" : " are"), card_,
                      names.size() == 1 ? "a name" : "names", listed_briefly(names)));
    }
    constexpr std::uint64_t retail_order = 7;
    if (const std::size_t missing = completion_->missing.size();
        !affine_ && order_ == retail_order && missing >= 2) {
      remarks.push_back(fmt::format(
          "A new retail box has 55 cards, so it already lacks two{}.",
          missing == 2 ? ": if this is one, nothing is lost"
                       : fmt::format(": if this is one, you have lost {}", missing - 2)));
    }
  }

  [[nodiscard]] std::string addable() const {
    const completion::Extension& extension = completion_->addable;
    if (completion_->outcome == Outcome::crowded_symbol)
      return "Only cards with that symbol can be added, and they make no game.";
    if (extension.cards.empty()) {
      return extension.is_maximal ? "Not one card can be added."
                                  : "We found no card that can be added.";
    }
    return fmt::format("{} can still be added{}; another choice may go further:",
                       counted(extension.cards.size(), "card"),
                       extension.is_maximal ? ", after which none fits" : " at least");
  }

  [[nodiscard]] std::vector<std::string> explanation() const {
    std::vector<std::string> steps{fmt::format(
        "In {} of order {}, each {} is on {} {}s, and every two {}s are together on exactly one.",
        whole_, order_, symbol_, order_ + 1, card_, symbol_)};
    std::vector<std::uint64_t> lack(deck_->point_count(), order_ + 1);
    for (const Point symbol : deck_->incidences()) lack[symbol] -= lack[symbol] > 0 ? 1 : 0;
    std::map<std::uint64_t, Card> short_of;
    for (Point symbol = 0; symbol < lack.size(); ++symbol) short_of[lack[symbol]].push_back(symbol);
    short_of.erase(0);
    for (const auto& [count, symbols] : short_of)
      steps.push_back(fmt::format("Short of {}: {}.", counted(count, card_), all_of(symbols)));
    for (const completion::Deduction& deduction : completion_->deductions) {
      steps.push_back(step(deduction, lack));
      for (const Point symbol : deduction.card) --lack[symbol];
    }
    if (const std::size_t left =
            completion_->missing.size() -
            std::min(completion_->missing.size(), completion_->deductions.size());
        left > 0) {
      steps.push_back(fmt::format("The {}{} came from trying out the choices.",
                                  completion_->deductions.empty() ? "" : "other ",
                                  counted(left, card_)));
    }
    if (completion_->by_classification) {
      steps.push_back(fmt::format(
          "There is only one plane of order {}, and we tried every way to lay your {}s on it.",
          order_, card_));
    }
    return steps;
  }

 private:
  [[nodiscard]] std::uint64_t cards() const { return plane_size(order_) - (affine_ ? 1 : 0); }

  [[nodiscard]] static std::string limit(Outcome outcome) {
    return outcome == Outcome::out_of_memory ? "within the limit on memory"
                                             : "in the time (see " + option_name("deadline") + ")";
  }

  [[nodiscard]] std::string all_of(const Card& symbols) const {
    std::vector<std::string> names;
    for (const Point symbol : symbols) names.push_back(terms_->point(symbol));
    return listed(names);
  }

  // In an affine plane, the search also knows directions as points.
  [[nodiscard]] std::string name(Point symbol) const {
    return symbol < deck_->point_count() ? terms_->point(symbol) : "a direction";
  }

  [[nodiscard]] std::string step(const completion::Deduction& deduction,
                                 const std::vector<std::uint64_t>& lack) const {
    const auto [first, second] = deduction.pair;
    const std::size_t unknown = (*deck_)[0].size() - deduction.card.size();
    const std::string card =
        all_of(deduction.card) +
        (unknown > 0 ? fmt::format(", with {} that vanished", counted(unknown, symbol_)) : "");
    if (first < lack.size() && lack[first] == 1) {
      return fmt::format("{} now lacks one {}, which must hold all that it has not met: {}.",
                         name(first), card_, card);
    }
    return fmt::format(
        "{} and {} have not met, so one missing {} has both. Of the {} that have met neither, "
        "only one choice fits every {}: {}.",
        name(first), name(second), card_, counted(deduction.strangers, symbol_), card_, card);
  }

  [[nodiscard]] std::string failure() const {
    const Outcome outcome = completion_->outcome;
    if (outcome == Outcome::out_of_time || outcome == Outcome::out_of_memory) {
      return fmt::format("undecided: no completion was found or ruled out {}; {} would be in any",
                         limit(outcome), counted(completion_->deductions.size(), card_));
    }
    return (outcome == Outcome::open_order ? "undecided: " : "it cannot be completed: ") + reason();
  }

  [[nodiscard]] std::string reason() const {
    const std::vector<Point>& witnesses = completion_->witnesses;
    switch (completion_->outcome) {
      case Outcome::no_plane:
      case Outcome::open_order:
        return fmt::format("that would make a plane of order {}, and {}", order_,
                           plane_exists(static_cast<std::uint32_t>(order_)).reason);
      case Outcome::too_many_symbols:
        return fmt::format(
            "it has {} {}s, and {} of order {} has only {}: some are misspelt, or it was made "
            "another way.",
            deck_->point_count(), symbol_, whole_, order_,
            affine_ ? order_ * order_ : plane_size(order_));
      case Outcome::crowded_symbol:
        if (witnesses[0] >= deck_->point_count())
          return fmt::format("more than {} of its lines are parallel", order_);
        return fmt::format("{} is on more than the {} {}s that {} allows", name(witnesses[0]),
                           order_ + 1, card_, whole_);
      case Outcome::not_parallel:
        return fmt::format(
            "{} misses both {} and {}, which meet; but a point is on one parallel only",
            terms_->block(witnesses[0]), terms_->block(witnesses[1]), terms_->block(witnesses[2]));
      case Outcome::too_many_classes:
        return fmt::format("its lines have more than {} directions", order_ + 1);
      case Outcome::dead_pair:
        return fmt::format("{} and {} have not met, and no {} with both fits{}", name(witnesses[0]),
                           name(witnesses[1]), card_,
                           completion_->deductions.empty()
                               ? ""
                               : fmt::format(" once the {} that others force {} added ({})",
                                             counted(completion_->deductions.size(), card_),
                                             completion_->deductions.size() == 1 ? "is" : "are",
                                             option_name("explain")));
      default:
        return completion_->by_classification
                   ? fmt::format(
                         "there is only one plane of order {}, and these {}s fit it in no "
                         "way",
                         order_, card_)
                   : fmt::format("every choice of the {}s that fit was tried", card_);
    }
  }

  const completion::Completion* completion_;
  const DesignTerms* terms_;
  const Design* deck_;
  bool affine_;
  std::uint64_t order_;
  std::string card_;
  std::string symbol_;
  std::string whole_;
};

}  // namespace

void put_into_words(const completion::Completion& completion, const DesignTerms& terms,
                    const CompleteOptions& options, CompleteResult& result) {
  const CompletionText words(completion, terms, options.affine);
  result.headline = words.headline();
  // The cards follow.
  result.summary = located(terms.structure().origin.name, 0,
                           result.headline + (completion.missing.empty() ? "" : ":"));
  if (result.addable) result.summary += '\n' + words.addable();
  words.add_remarks(result);
  if (options.explain) result.explanation = words.explanation();
}

}  // namespace fano::detail::completing
