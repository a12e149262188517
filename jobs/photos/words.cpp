// An answer from photos as text and as JSON.
#include "fano/core/messages/messages.hpp"
#include "fano/jobs/photos/photos.hpp"

namespace fano::detail::photographing {
namespace {

// The file, and where in it the thing lies if there are several.
Message with_place(const PhotographedDeck& deck, std::size_t card) {
  static const std::array<Message, 9> places{
      "at the top left",    "at the top",    "at the top right",
      "on the left",        "in the middle", "on the right",
      "at the bottom left", "at the bottom", "at the bottom right"};
  Message file = Message::verbatim(printable(deck.files[deck.file_of[card]]));
  if (std::ranges::count(deck.file_of, deck.file_of[card]) == 1) return file;
  const auto third = [&](double words::Spot::* axis) {
    const auto [least, most] = std::ranges::minmax(deck.found[card].outline, {}, axis);
    return static_cast<std::size_t>(std::clamp(1.5 * (least.*axis + most.*axis), 0.0, 2.0));
  };
  return Message::joined({file, places.at(3 * third(&words::Spot::y) + third(&words::Spot::x))},
                         ", ");
}

Message advice_on(photos::Flaw flaw) {
  static const std::array<Message, 7> advice{
      "its symbols are unclear; photograph it again, or leave it out if it is no card of this deck",
      "it is cut off; photograph it again, whole",
      "it touches or covers something; photograph it again, apart from the rest",
      "it is too small; photograph it again, closer",
      "it has glare; photograph it again with no flash, and out of the sun",
      "it has a shadow; photograph it again in even light",
      "it is blurred; photograph it again, and hold still"};
  return advice.at(static_cast<std::size_t>(flaw));
}

Message reason_for(const PhotographedDeck& deck, const photos::ReadCard& card) {
  switch (card.verdict) {
    case photos::Verdict::read:
      return {};
    case photos::Verdict::repeat:
      return {"the same card as in {place}", with_place(deck, card.original)};
    case photos::Verdict::other_deck:
      return "a card of another deck";
    case photos::Verdict::no_card:
      return "no card, but something like a lid, the rules or a card's back";
    case photos::Verdict::unread:
      break;
  }
  return advice_on(card.flaw);
}

}  // namespace

PhotographedCard described(const PhotographedDeck& deck, std::size_t card) {
  const photos::ReadCard& read = deck.reading.cards[card];
  PhotographedCard one{deck.files[deck.file_of[card]], deck.found[card].outline, read.verdict,
                       read.flaw};
  for (const photos::CutOut& cut_out : read.cut_outs)
    one.symbols.push_back(std::to_string(cut_out.symbol + 1));
  if (read.verdict != photos::Verdict::read)
    one.message = Message::joined({with_place(deck, card), reason_for(deck, read)}, ": ");
  return one;
}

Json as_json(const PhotographedCard& card) {
  constexpr std::array verdicts{"read", "repeat", "other-deck", "no-card", "unread"};
  constexpr std::array flaws{"",      "cut-off", "overlapped", "too-small",
                             "glare", "shadow",  "blurred"};
  const auto rounded = [](double share) { return std::round(share * 1e4) / 1e4; };
  Json outline = Json::array();
  for (const auto& [x, y] : card.outline) outline.push_back({rounded(x), rounded(y)});
  return object({{"file", card.file},
                 {"verdict", verdicts.at(static_cast<std::size_t>(card.verdict))},
                 {"flaw", when(card.flaw != photos::Flaw::none,
                               flaws.at(static_cast<std::size_t>(card.flaw)))},
                 {"symbols", card.symbols},
                 {"message", when(!card.message.empty(), card.message)},
                 {"outline", outline}});
}

std::string to_text(const PhotosResult& result) {
  std::vector<Message> lines{{"{count|card} {count|was|were} read.", result.photographed.size()}};
  for (const PhotographedCard& card : result.rejected)
    lines.push_back(Message::verbatim("  ") + card.message);
  lines.push_back(Message::verbatim(fano::to_text(result.completion)));
  if (result.is_sure()) {
    lines.emplace_back(
        "Sure. That is proved of the cards as they were read. The reading is no proof, but it "
        "passed every check.");
  } else {
    lines.emplace_back(
        "Not sure. That is about the cards as they were read, and the reading is no proof.");
  }
  for (const Message& doubt : result.doubts) lines.push_back(Message::verbatim("  ") + doubt);
  std::ranges::copy(result.remarks, std::back_inserter(lines));
  return fano::to_text(Message::joined(std::move(lines), "\n"));
}

std::string to_json(const PhotosResult& result) {
  Json json = Json::parse(fano::to_json(result.completion));
  for (const auto& [key, cards] :
       {std::pair("photographed", &result.photographed), {"rejected", &result.rejected}}) {
    json[key] = Json::array();
    for (const PhotographedCard& card : *cards) json[key].push_back(as_json(card));
  }
  json.update(object({{"sure", result.is_sure()}, {"doubts", result.doubts}}));
  return json_line(json);
}

}  // namespace fano::detail::photographing
