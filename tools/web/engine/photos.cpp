// The calls that read a deck from photos. The cards that were found stay here between calls, so
// that a new photo or a correction does not start the work again.
#include "fano/jobs/photos/photos.hpp"

#include "engine.hpp"

namespace fano::web {
namespace {

struct Album {
  /// By the page's path of each photo.
  std::map<std::string, std::vector<photos::FoundCard>> found;
  /// The photos that were read last, and what they gave before any correction.
  Json paths;
  photos::DeckReading reading;
  photographing::PhotographedDeck deck;
};

Album album;

// Reads those photos, and forgets the others.
void read_album(const Json& paths) {
  auto& [found, read_paths, reading, deck] = album;
  // The cards were moved into the deck, since they are too large to be held twice.
  for (std::size_t card = 0; card < deck.found.size(); ++card)
    found[read_paths.at(deck.file_of[card])].push_back(std::move(deck.found[card]));
  deck = {};
  read_paths = paths;
  for (const std::string path : paths)
    deck.add(path.substr(path.rfind('/') + 1), std::move(found.at(path)));
  found.clear();
  for (const std::string path : paths) found[path] = {};
  photographing::check_count(deck.found.size());
  reading = photos::read_deck(deck.found, {});
}

void correct(photographing::PhotographedDeck& deck, const Json& corrections) {
  for (const Json& correction : corrections) {
    photos::ReadCard& card = deck.reading.cards.at(correction.at("card"));
    if (!correction.contains("place")) {
      // With more photos it may have been read after all, and then it is a card of the deck.
      if (card.verdict == photos::Verdict::unread) card = {photos::Verdict::no_card};
      continue;
    }
    photos::CutOut& cut_out = card.cut_outs.at(correction["place"]);
    cut_out.quality = 0;
    cut_out.symbol = correction.value("symbol", cut_out.symbol + 1) - 1;
  }
}

}  // namespace

Json call::add_photo(const Json& request) {
  const Json& image = request.at("image");
  photos::Bitmap photo{image.at("width"), image.at("height")};
  photo.pixels.resize(std::size_t{1} * photo.width * photo.height);
  const symbols::Image view(photo.width, photo.height, photo.pixels);
  copy_pixels(image.at("bytes"), view);
  return (album.found[request.at("path")] = photos::find_cards(view)).size();
}

Json call::read_photos(const Json& request) {
  if (request.at("paths") != album.paths) read_album(request["paths"]);
  photographing::PhotographedDeck& deck = album.deck;
  deck.reading = album.reading;
  correct(deck, request.at("corrections"));
  Json cards = Json::array();
  for (std::size_t card = 0; card < deck.found.size(); ++card)
    cards.emplace_back(as_json(described(deck, card)))["photo"] = deck.file_of[card];
  Json answer = object({{"cards", cards}, {"result", nullptr}});
  if (deck.reading.per_card == 0) return answer;
  const photographing::PhotosResult result = complete_photographed(deck, {}, {});
  Json& json = answer["result"] = Json::parse(to_json(result));
  json["pictures"] = Json::object();
  for (const auto& [name, cut_out] : result.pictures)
    json["pictures"][name] = object({{"card", cut_out.card}, {"place", cut_out.place}});
  Project holder;
  holder.options.style = style_of(deck);
  json["options"] = draft_of(holder)["options"];
  return answer;
}

Json call::cut_outs(const Json& request) {
  for (const Json& cut_out : request) {
    const photos::Bitmap picture = album.deck.picture_of({cut_out.at("card"), cut_out.at("place")});
    std::vector<std::uint8_t> bytes;
    for (const std::uint32_t pixel : picture.pixels) {
      for (const int channel : {2, 1, 0, 3})
        bytes.push_back(static_cast<std::uint8_t>(symbols::channel_of(pixel, channel)));
    }
    ask_browser("take_pixels", object({{"start", reinterpret_cast<std::uintptr_t>(bytes.data())},
                                       {"size", bytes.size()},
                                       {"width", picture.width}}));
  }
  return nullptr;
}

}  // namespace fano::web
