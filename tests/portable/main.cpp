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
using namespace fano::detail::cards;

bool mends_a_typed_deck() {
  text::Input text =
      text::Input::of_text("typed",
                           "ant, bear, deer\nbear, crab, eagle\ncrab, deer, frog\n"
                           "deer, egale, goat\neagle, frog, ant\nfrog, goat, bear\n");
  const design_formats::ReadContext context;
  LabelledDesign deck;
  reading::read_document(design_formats::document_of(text, context), context, {},
                         [&](LabelledDesign&& found) { deck = std::move(found); });
  const CompleteResult result = complete_design(repair_design(deck).mended.value());
  return !verify_design(deck).verdict.valid &&
         verify_design(result.whole.value()).verdict.order == 2;
}

void view_disc(const symbols::Window& window, const symbols::Image& image) {
  for (int i = 0; i < image.width() * image.height(); ++i) {
    const int row = i / image.width();
    const symbols::Vector spot =
        window.corner + symbols::Vector(i % image.width(), row) * window.side / image.width();
    if ((spot - symbols::Vector(50, 50)).norm() < 40) image.all()[i] = 0xff000000;
  }
}

bool describes_pages() {
  const CardsRequest request{
      .size = {.per_card = 3}, .sheet = {.paper = "a4"}, .output = "deck.pdf"};
  CardsResult result;
  const Project chosen{choose_deck(request, {}, result, {}).value(), request};
  Project project = project_from(project_files(chosen), "saved");
  project.options.output = request.output;
  const PrintedForms printed(project, result.warnings);
  const Painter painter{
      {},
      [](std::size_t index, const Form&) { return symbols::Picture{index, 100, 100}; },
      {},
      [](std::size_t, const symbols::Window& window, const symbols::Image& image) {
        view_disc(window, image);
      }};
  const sheets::PageSetup setup = page_setup(project, printed, {});
  const std::vector<symbols::Symbol> symbols =
      Tracer(printed, request.style, {}, painter).all(result.warnings, {});
  const DeckPages made = deck_pages(project, setup, printed, symbols,
                                    card_faces(project, printed, symbols, result, {}), {}, result);
  // Six cards of 85 mm fit on A4, and each is a cutting line and three symbols.
  return made.pages.size() == 2 && made.pages[0].marks.size() == 6 &&
         std::get<sheets::mark::Group>(made.pages[1].marks.at(0)).marks.size() == 4;
}

}  // namespace

int main() {
  try {
    return (mends_a_typed_deck() ? 0 : 1) + (describes_pages() ? 0 : 2);
  } catch (const std::exception&) {
    return 4;
  }
}
