#include <memory>

#include "fano/core/error.hpp"
#include "fano/jobs/cards.hpp"

#include "verb.hpp"

namespace fano::command {

Verb cards_verb() {
  const auto request = std::make_shared<CardsRequest>();
  return {"cards",
          "Print a deck in which every two cards share exactly one symbol",
          "  fano cards -o deck.pdf\n"
          "  fano cards --images holiday/ --per-card 6 --paper letter -o holiday.pdf",
          {{"-o,--output", "FILE", "The PDF to write (required)", text_into(request->output)},
           {"--per-card", "K", "Symbols on a card: 3, 4, 5, 6, 8, 9, 10, 12, ... Default: 8",
            number_into(request->per_card)},
           {"--images", "FOLDER", "Your own PNG, JPEG and SVG pictures; 8 a card take 57",
            text_into(request->images)},
           {"--paper", "a4|letter", "Default: that of your locale", text_into(request->paper)},
           {"--seed", "N", "Another number gives another deck", number_into(request->seed)}},
          [request](Console& console) {
            if (request->output.empty())
              throw Error(Error::Cause::usage,
                          "say where the deck goes, as in: fano cards -o deck.pdf");
            if (console.json && request->output == "-")
              throw Error(Error::Cause::usage,
                          "--json prints only JSON: give -o a file for the PDF");
            const CardsResult result = make_cards(*request, console.execution);
            if (console.json) console.print(to_json(result));
            if (result.status == Status::yes) {
              console.note(to_text(result));
            } else {
              console.complain("fano: " + to_text(result));
            }
            return result.status;
          }};
}

}  // namespace fano::command
