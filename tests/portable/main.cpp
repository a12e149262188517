// What a web page needs, with nothing but memory: from typed text to a mended, whole deck, and from
// pictures that are only pixels to the description of each page.
#include <cmath>
#include <exception>

#include "fano/jobs/cards/cards.hpp"
#include "fano/jobs/complete.hpp"
#include "fano/jobs/reading/reading.hpp"
#include "fano/jobs/repair.hpp"
#include "fano/jobs/verify.hpp"
#include "fano/print/sheets/sheets.hpp"

namespace {

using namespace fano;
using namespace fano::detail;

bool mends_a_typed_deck() {
  Input text = Input::of_text("typed",
                              "ant, bear, deer\nbear, crab, eagle\ncrab, deer, frog\n"
                              "deer, egale, goat\neagle, frog, ant\nfrog, goat, bear\n");
  const ReadContext context;
  LabelledDesign deck;
  read_document(document_of(text, context), context, {},
                [&](LabelledDesign&& found) { deck = std::move(found); });
  const CompleteResult result = complete_design(repair_design(deck).mended.value());
  return !verify_design(deck).verdict.valid &&
         verify_design(result.whole.value()).verdict.order == 2;
}

void view_disc(const Window& window, const Image& image) {
  for (int i = 0; i < image.width() * image.height(); ++i) {
    const int row = i / image.width();
    const Vector spot =
        window.corner + Vector(i % image.width(), row) * window.side / image.width();
    if ((spot - Vector(50, 50)).norm() < 40) image.all()[i] = 0xff000000;
  }
}

bool describes_pages() {
  const CardsRequest request{.per_card = 3, .sheet = {.paper = "a4"}};
  CardsResult result;
  const Design deck = choose_deck(request, {}, std::nullopt, result, {}).value().deck;
  const Symbol disc = trace_symbol({0, 100, 100}, view_disc).value();
  const PageSetup setup(request.style, request.sheet, Medium::pdf);
  const std::vector<const Symbol*> shown(deck.incidence_count(), &disc);
  const std::vector<std::uint64_t> cards = wanted_cards(request, deck.block_count());
  const CardPages made = card_pages(setup, lay_out(deck, shown, cards, setup.card, 0, {}), cards);
  // Six cards of 85 mm fit on A4, and each is a cutting line and three symbols.
  return made.pages.size() == 2 && made.pages[0].marks.size() == 6 &&
         std::get<mark::Group>(made.pages[1].marks.at(0)).marks.size() == 4;
}

}  // namespace

int main() {
  try {
    return (mends_a_typed_deck() ? 0 : 1) + (describes_pages() ? 0 : 2);
  } catch (const std::exception&) {
    return 4;
  }
}
