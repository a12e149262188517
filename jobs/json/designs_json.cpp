// The JSON of the verbs that check, mend, build and print designs.
#include <cmath>

#include "fano/formats/text/text.hpp"
#include "fano/jobs/cards.hpp"
#include "fano/jobs/convert.hpp"
#include "fano/jobs/draw.hpp"
#include "fano/jobs/exists.hpp"
#include "fano/jobs/generate_deck.hpp"
#include "fano/jobs/json/json.hpp"
#include "fano/jobs/research/research.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano {

using namespace detail;

namespace {

Json item_json(const Finding& finding) {
  return object({{"type", finding.type},
                 {"message", finding.message},
                 {"line", when(!finding.lines.empty(), line_of(finding))},
                 {"lines", finding.lines},
                 {"blocks", finding.blocks},
                 {"points", finding.points},
                 {"suggestion", finding.suggestion}});
}

Json item_json(const Change& change) {
  return object({{"type", change.type},
                 {"line", when(change.line > 0, change.line)},
                 {"card", change.card},
                 {"from", if_any(change.from)},
                 {"to", if_any(change.to)},
                 {"message", change.message}});
}

template <typename Item>
Json item_json(const std::vector<Item>& items) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(item_json(item));
  return list;
}

}  // namespace

Json detail::as_json(const std::vector<SetAside>& set_aside) {
  Json parts = Json::array();
  for (const SetAside& part : set_aside)
    parts.push_back(object(
        {{"line", part.line}, {"text", part.text}, {"reason", text::reason_name(part.reason)}}));
  return parts;
}

Json detail::as_json(const VerifyReport& report) {
  const Verdict& verdict = report.verdict;
  const bool is_decided = report.status == Status::yes || report.status == Status::no;
  const bool has_blocks = is_decided && verdict.kind != Kind::mols;

  Json rules = Json::array();
  for (const BrokenRule& rule : report.broken_rules) {
    rules.push_back(object({{"rule", rule.witness.type},
                            {"count", rule.count},
                            {"summary", rule.summary},
                            {"witness", item_json(rule.witness)}}));
  }
  return object({{"file", report.file},
                 {"index", report.index},
                 {"name", when(is_decided, report.name)},
                 {"format", when(is_decided, report.format)},
                 {"rows", when(has_blocks, rows_key(report.rows))},
                 {"reading", when(!report.reading.empty(), report.reading)},
                 {"valid", when(is_decided, verdict.valid)},
                 {"undecided", when(report.status == Status::undecided, "time")},
                 {"kind", when(verdict.valid, kind_key(verdict.kind))},
                 {"judged_as", when(is_decided, kind_key(verdict.kind))},
                 {"points", when(has_blocks, verdict.points)},
                 {"blocks", when(has_blocks, verdict.blocks)},
                 {"squares", when(is_decided && !has_blocks, verdict.blocks)},
                 {"order", verdict.order},
                 {"t", verdict.t},
                 {"k", verdict.k},
                 {"lambda", verdict.lambda},
                 {"resolvable", verdict.resolvable},
                 {"exact", when(is_decided, verdict.exact)},
                 {"error_bound", when(!verdict.exact, "2^-64")},
                 {"proof", when(verdict.valid && verdict.exact,
                                verdict.by_coordinates ? "coordinates" : "counting")},
                 {"summary", report.summary},
                 {"fault_count", when(is_decided, report.fault_count)},
                 {"faults", item_json(report.faults)},
                 {"broken_rules", rules},
                 {"warnings", report.warnings},
                 {"set_aside", as_json(report.set_aside)}});
}

std::string to_json(const VerifyReport& report) { return json_line(as_json(report)); }

Json detail::as_json(const CompleteResult& result) {
  return object({{"file", result.file},
                 {"order", result.order},
                 {"completable",
                  when(result.missing || result.status == Status::no, result.missing.has_value())},
                 {"undecided", if_any(result.undecided)},
                 {"unique", result.unique},
                 {"missing", result.missing},
                 {"common", result.common},
                 {"new_symbols", result.new_symbols},
                 {"addable", result.addable},
                 {"summary", result.summary},
                 {"remarks", result.remarks},
                 {"explanation", when(!result.explanation.empty(), result.explanation)},
                 {"notes", result.notes}});
}

std::string to_json(const CompleteResult& result) { return json_line(as_json(result)); }

std::string to_json(const RepairResult& result) {
  return json_line(
      object({{"file", result.file},
              {"undecided", when(result.status == Status::undecided, "time")},
              {"changes", result.changes ? item_json(*result.changes) : Json()},
              {"proved_fewest", when(result.changes.has_value(), result.proved_fewest)},
              {"unique", result.unique},
              {"alternatives", item_json(result.alternatives)},
              {"summary", result.summary},
              {"notes", result.notes}}));
}

Json detail::as_json(const GenerateResult& result) {
  const bool made = result.status == Status::yes;
  const bool is_undecided = result.status == Status::undecided;
  return object({{"kind", kind_key(result.kind)},
                 {"order", result.order},
                 {"exists", when(!is_undecided, made)},
                 {"undecided", when(is_undecided, result.obstacle != Obstacle::none
                                                      ? obstacle_key(result.obstacle)
                                                  : result.is_open ? "open"
                                                                   : "no-construction")},
                 {"reason", if_any(result.reason)},
                 {"nearest_orders", when(!result.nearest_orders.empty(), result.nearest_orders)},
                 {"points", when(made, result.points)},
                 {"blocks", when(made, result.blocks)},
                 {"construction", if_any(result.construction)},
                 {"note", if_any(result.note)},
                 {"difference_set", when(!result.difference_set.empty(), result.difference_set)}});
}

std::string to_json(const GenerateResult& result) { return json_line(as_json(result)); }

std::string to_json(const ConstructionRow& row) {
  return json_line(object({{"kind", row.kind}, {"construction", row.name}, {"takes", row.takes}}));
}

Json detail::as_json(const DeckResult& result) {
  const bool made = result.status == Status::yes;
  return object({{"kind", "deck"},
                 {"exists", when(result.status != Status::undecided, made)},
                 {"undecided", when(result.status == Status::undecided, "no-construction")},
                 {"cards", when(made, result.cards)},
                 {"symbols", when(made, result.symbols)},
                 {"per_card", result.per_card},
                 {"shared", result.shared},
                 {"proved_largest", result.proved_largest},
                 {"reason", if_any(result.reason)},
                 {"warning", if_any(result.warning)}});
}

std::string to_json(const DeckResult& result) { return json_line(as_json(result)); }

std::string to_json(const ExistsResult& result) {
  return json_line(
      object({{"exists", when(result.status != Status::undecided, result.status == Status::yes)},
              {"undecided", when(result.status == Status::undecided,
                                 result.is_open ? "open" : "no-construction")},
              {"subject", result.subject},
              {"reason", result.reason},
              {"command", if_any(result.command)}}));
}

std::string to_json(const ConvertResult& result) {
  return json_line(object({{"designs", result.designs},
                           {"format", result.format},
                           {"readings", result.readings},
                           {"warnings", result.warnings}}));
}

std::string to_json(const CardsResult& result) {
  const auto to_microns = [](double mm) { return std::round(1000 * mm) / 1000; };
  Json placements = Json::array();
  for (const CardPlacement& card : result.placements) {
    placements.push_back(object({{"card", card.card},
                                 {"page", card.page},
                                 {"x_mm", to_microns(card.x_mm)},
                                 {"y_mm", to_microns(card.y_mm)},
                                 {"symbols", card.symbols},
                                 {"as_words", card.as_words},
                                 {"shown", card.shown}}));
  }
  const auto if_made = [&](Json value) {
    return when(result.status == Status::yes, std::move(value));
  };
  return json_line(
      object({{"cards", if_made(result.placements.size())},
              {"symbols", if_made(result.symbols)},
              {"per_card", result.per_card},
              {"shared", result.shared},
              {"card_mm", if_made(to_microns(result.card_mm))},
              {"card_height_mm", if_made(to_microns(result.card_height_mm))},
              {"paper", if_any(result.paper)},
              {"pages", if_made(result.pages)},
              {"files", result.files},
              {"left_out", result.left_out},
              {"topped_up", result.topped_up},
              {"warnings", result.warnings},
              {"undecided", when(result.status == Status::undecided, "no-construction")},
              {"reason", if_any(result.reason)},
              {"placements", placements}}));
}

std::string to_json(const DrawResult& result) {
  return json_line(object({{"output", result.output},
                           {"layout", result.layout},
                           {"valid", result.valid},
                           {"summary", result.summary}}));
}

}  // namespace fano
