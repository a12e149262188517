// Decides whether an answer from photos is sure, and chooses the picture of each symbol.
#include "fano/jobs/photos/photos.hpp"

#include <set>

#include "fano/core/messages/messages.hpp"

namespace fano::detail::photographing {
namespace {

using photos::CutOut;
using photos::ReadCard;

bool is_perfect(const ReadCard& card) {
  return std::ranges::all_of(card.cut_outs, &CutOut::matches);
}

// Sets the pictures, and returns the symbols whose picture is from a card that matched fully.
std::set<std::string> choose_pictures(const PhotographedDeck& deck, PhotosResult& result) {
  std::map<std::string, std::pair<bool, double>> best;
  std::set<std::string> trusted;
  for (std::size_t card = 0; card < deck.found.size(); ++card) {
    const ReadCard& read = deck.reading.cards[card];
    for (std::size_t place = 0; place < read.cut_outs.size(); ++place) {
      const CutOut& cut_out = read.cut_outs[place];
      const std::string name = std::to_string(cut_out.symbol + 1);
      const std::pair rank(is_perfect(read), cut_out.quality);
      if (cut_out.quality == 0 || rank <= best[name]) continue;
      best[name] = rank;
      result.pictures[name] = {card, place};
      if (rank.first) trusted.insert(name);
    }
  }
  return trusted;
}

void add_doubts(const PhotographedDeck& deck, const std::set<std::string>& trusted,
                PhotosResult& result) {
  // With more, the photos are so poor that the rule may have covered up a wrong reading.
  constexpr std::ptrdiff_t cards_for_each_imperfect = 10;
  const CompleteResult& completion = result.completion;
  std::vector<Message>& doubts = result.doubts;
  if (std::ranges::count(result.rejected, photos::Verdict::unread, &PhotographedCard::verdict) > 0)
    doubts.emplace_back(
        "Not all that may be a card was read, so a card that seems lost may be there.");
  if (!completion.missing) {
    doubts.emplace_back("The cards as they were read are no part of a full deck.");
    return;
  }
  if (completion.unique != true)
    doubts.emplace_back(
        "Too few cards were read to tell which are missing. Photograph more of them.");
  const auto imperfect = std::ranges::count_if(deck.reading.cards, std::not_fn(is_perfect));
  if (cards_for_each_imperfect * imperfect > std::ssize(result.photographed))
    doubts.emplace_back(
        "Many cards have a symbol that is unclear. Photograph them closer, in even light.");
  const auto lacks_picture = [&](const std::string& name) {
    return !trusted.contains(name) && std::ranges::count(completion.new_symbols, name) == 0;
  };
  if (doubts.empty() && std::ranges::any_of(*completion.missing, [&](const auto& card) {
        return std::ranges::any_of(card, lacks_picture);
      }))
    doubts.emplace_back(
        "A symbol of a missing card has no clear picture. Photograph the cards again, closer.");
}

}  // namespace

void PhotographedDeck::add(std::string file, std::vector<photos::FoundCard> cards) {
  std::ranges::move(cards, std::back_inserter(found));
  file_of.resize(found.size(), files.size());
  files.push_back(std::move(file));
}

photos::Bitmap PhotographedDeck::picture_of(CutOutPlace cut_out) const {
  return photos::picture_of(found.at(cut_out.card), reading.cards.at(cut_out.card).cut_outs,
                            cut_out.place);
}

void check_count(std::size_t count) {
  if (count > photos::most_cards)
    throw Error(Error::Cause::limit,
                Message("the photos are past the limit of {most} cards", photos::most_cards));
}

CardStyle style_of(const PhotographedDeck& deck) {
  constexpr double long_side_mm = 88;
  std::map<CardShape, std::vector<double>> aspects;
  for (std::size_t card = 0; card < deck.found.size(); ++card) {
    const photos::FoundCard& found = deck.found[card];
    if (deck.reading.cards[card].verdict == photos::Verdict::read && found.shape)
      aspects[*found.shape].push_back(found.aspect);
  }
  if (aspects.empty()) return {};
  auto& [shape, its] =
      *std::ranges::max_element(aspects, {}, [](const auto& one) { return one.second.size(); });
  if (shape != CardShape::rectangle) return {.shape = shape};
  std::ranges::sort(its);
  return {.shape = shape,
          .width = std::round(long_side_mm * its[its.size() / 2]),
          .height = long_side_mm};
}

PhotosResult complete_photographed(const PhotographedDeck& deck, const CompleteOptions& options,
                                   const Execution& execution) {
  if (deck.reading.per_card == 0)
    refuse_input("", 0,
                 "no card could be read; it takes at least two of one deck, whole, and apart on a "
                 "dark table");
  PhotosResult result;
  CompleteResult::NamedCards cards;
  for (std::size_t file = 0, card = 0; file < deck.files.size(); ++file) {
    if (std::ranges::count(deck.file_of, file) == 0) {
      result.rejected.push_back(
          {.file = deck.files[file],
           .message = message_at(
               deck.files[file], 0,
               "no card was found in it; take it again on a dark table, or leave it out")});
    }
    for (; card < deck.found.size() && deck.file_of[card] == file; ++card) {
      PhotographedCard one = described(deck, card);
      if (!one.symbols.empty()) cards.push_back(one.symbols);
      (one.symbols.empty() ? result.rejected : result.photographed).push_back(std::move(one));
    }
  }
  result.completion = complete_design(labelled_design(cards), options, execution);
  add_doubts(deck, choose_pictures(deck, result), result);
  if (result.doubts.empty()) result.status = Status::yes;
  return result;
}

}  // namespace fano::detail::photographing
