// fano_photo_losses TRUTH.json FOLDER RUNS MOST_LOST [STRAY...]: reads the photos of a real deck
// again and again, with cards taken away, and with repeats and strays put in. Prints how many runs
// were right, sure, and sure but wrong. The cards are found once, since that takes most of the
// time.
//
// The truth has the symbols of each photo, or null for one that is no card of the deck.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <atomic>
#include <fstream>
#include <random>
#include <set>
#include <sstream>

#include "fano/core/threads/threads.hpp"
#include "fano/jobs/photos/photos.hpp"
#include "fano/print/cairo/cairo.hpp"

namespace {

using namespace fano::detail;
using Card = std::vector<std::string>;

struct Photo {
  std::vector<photos::FoundCard> found;
  /// Empty for a stray.
  Card symbols;
};

Photo photo_at(const std::string& path, Card symbols) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  photos::Bitmap photo = cairo::graphics().decode_photo(bytes.str(), path, photos::useful_side);
  return {photos::find_cards({photo.width, photo.height, photo.pixels}), std::move(symbols)};
}

Card card_of(const nlohmann::json& numbers) {
  Card card;
  for (const nlohmann::json& number : numbers) card.push_back(number.dump());
  return card;
}

// The missing cards, with each symbol as the set of the cards that it is on.
auto by_cards(const std::vector<Card>& cards, const std::vector<Card>& missing) {
  std::map<std::string, std::set<std::size_t>> places;
  for (std::size_t card = 0; card < cards.size(); ++card) {
    for (const std::string& symbol : cards[card]) places[symbol].insert(card);
  }
  std::multiset<std::multiset<std::set<std::size_t>>> result;
  for (const Card& card : missing) {
    std::multiset<std::set<std::size_t>> symbols;
    for (const std::string& symbol : card) symbols.insert(places[symbol]);
    result.insert(symbols);
  }
  return result;
}

// It is right if it read each card that is there once, and nothing else, and names all the others.
bool is_right(const photographing::PhotosResult& result, const std::vector<const Photo*>& given,
              const std::vector<Card>& lost) {
  std::vector<Card> ours;
  std::vector<Card> truth;
  for (const photographing::PhotographedCard& card : result.photographed) {
    ours.push_back(card.symbols);
    truth.push_back(given.at(std::stoul(card.file))->symbols);
  }
  const auto was_read = [&](const Photo* photo) {
    return std::ranges::count(truth, photo->symbols) == (photo->symbols.empty() ? 0 : 1);
  };
  return std::ranges::all_of(given, was_read) && result.completion.missing &&
         by_cards(ours, *result.completion.missing) == by_cards(truth, lost);
}

}  // namespace

int main(int count, char** words) try {
  const std::vector<std::string> arguments(words + 1, words + count);
  const nlohmann::json truth = nlohmann::json::parse(std::ifstream(arguments.at(0)));
  const std::uint64_t most_lost = std::stoul(arguments.at(3));
  std::vector<Photo> cards;
  std::vector<Photo> strays;
  for (const auto& [name, symbols] : truth.at("cards").items())
    (symbols.is_null() ? strays : cards)
        .push_back(photo_at(arguments[1] + '/' + name, card_of(symbols)));
  for (std::size_t i = 4; i < arguments.size(); ++i) strays.push_back(photo_at(arguments[i], {}));

  std::atomic<int> right = 0;
  std::atomic<int> sure = 0;
  std::atomic<int> sure_and_wrong = 0;
  const fano::Execution execution;
  Loop(execution, std::stoul(arguments[2]), 1).run([&](std::uint64_t run, std::uint64_t, unsigned) {
    std::mt19937_64 random(1000 * most_lost + run);
    std::vector<const Photo*> given;
    for (const Photo& card : cards) given.push_back(&card);
    std::ranges::shuffle(given, random);
    std::vector<Card> lost;
    for (const nlohmann::json& card : truth["missing"]) lost.push_back(card_of(card));
    for (std::uint64_t more = 1 + random() % most_lost; more > 0; --more) {
      lost.push_back(given.back()->symbols);
      given.pop_back();
    }
    for (std::uint64_t more = random() % 3; more > 0; --more)
      given.push_back(given[random() % given.size()]);
    for (std::uint64_t more = random() % 4; more > 0 && !strays.empty(); --more)
      given.push_back(&strays[random() % strays.size()]);
    std::ranges::shuffle(given, random);
    photographing::PhotographedDeck deck;
    for (std::size_t i = 0; i < given.size(); ++i) deck.add(std::to_string(i), given[i]->found);
    deck.reading = photos::read_deck(deck.found, execution);
    const photographing::PhotosResult result = complete_photographed(deck, {}, execution);
    const bool is_true = is_right(result, given, lost);
    right += is_true ? 1 : 0;
    sure += result.is_sure() ? 1 : 0;
    sure_and_wrong += result.is_sure() && !is_true ? 1 : 0;
    if (!is_true || !result.is_sure())
      fmt::print(stderr, "run {}, {} lost: {}\n", run, lost.size(), to_text(result));
  });
  fmt::print("{} {} {}\n", right.load(), sure.load(), sure_and_wrong.load());
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
