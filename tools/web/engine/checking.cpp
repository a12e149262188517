// The calls that read a file: to check it, to mend and complete it, or just for its text.
#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/tables.hpp"
#include "fano/jobs/complete.hpp"
#include "fano/jobs/reading/reading.hpp"
#include "fano/jobs/repair/repair.hpp"
#include "fano/jobs/verify/verify.hpp"
#include "fano/jobs/wording/wording.hpp"

#include "engine.hpp"

namespace fano::web {
namespace {

using NamedCards = CompleteResult::NamedCards;

Execution with_progress() {
  return {.on_progress = [](std::string_view, double done) {
    ask_browser("progress", object({{"done", done}}));
  }};
}

template <typename Value>
void take_if_given(const Json& json, const char* key, std::optional<Value>& target) {
  if (json.contains(key)) target = json[key].get<Value>();
}

// Enumerations come as their numbers.
design_formats::ReadContext context_of(const Json& json) {
  ReadOptions options{.separator = json.value("separator", ""),
                      .encoding = json.value("encoding", ""),
                      .strict = json.value("strict", false),
                      .columns = json.value("columns", "")};
  take_if_given(json, "rows", options.rows);
  take_if_given(json, "header_lines", options.header_lines);
  take_if_given(json, "label_column", options.label_column);
  take_if_given(json, "transpose", options.transpose);
  take_if_given(json, "join_lines", options.join_lines);
  take_if_given(json, "ignore_case", options.ignore_case);
  take_if_given(json, "blank_lines", options.blank_lines);
  return {options, with_progress()};
}

LabelledDesign deck_in(const Json& request) {
  GivenFile file(request.at("file"));
  const design_formats::ReadContext context = context_of(request.at("reading"));
  std::vector<LabelledDesign> all;
  const auto keep = [&](LabelledDesign&& found) { all.push_back(std::move(found)); };
  documents::visit_documents(file.input, context,
                             {[&](const design_formats::Document& document) {
                                reading::read_document(document, context, {.as = Kind::deck}, keep);
                              },
                              [](const Error& error) { throw error; }});
  return reading::the_only_one(std::move(all));
}

NamedCards named_cards(const LabelledDesign& deck) {
  NamedCards cards(deck.design.block_count());
  for (std::size_t card = 0; card < cards.size(); ++card) {
    for (const Point symbol : deck.design[card]) cards[card].push_back(deck.labels.points[symbol]);
  }
  return cards;
}

Json matrix_of(const LabelledDesign& found, const Verdict& verdict) {
  const Design& design = found.design;
  constexpr std::uint64_t most_cells = 50'000;
  if (found.squares || design.incidence_count() > most_cells ||
      std::max(design.point_count(), design.block_count()) > figures::most_in_a_matrix)
    return nullptr;
  return page_json(
      figures::bare_matrix({&design,
                            reading::all_names(found.labels.points, design.point_count()),
                            reading::all_names(found.labels.blocks, design.block_count()),
                            {},
                            measure_in_browser},
                           verifying::fault_marks(design, verdict)));
}

Json slips_of(const RepairResult& repair) {
  Json slips = Json::array();
  for (const Change& change : repair.changes.value_or(std::vector<Change>()))
    slips.push_back(object({{"type", repairing::action_key(change.action)},
                            {"block", change.block},
                            {"card", change.card},
                            {"line", change.line},
                            {"from", change.from},
                            {"to", change.to}}));
  return slips;
}

}  // namespace

Json call::text_of(const Json& request) {
  GivenFile file(request.at("file"));
  std::string all;
  if (!documents::for_each_sheet(file.input,
                                 [&](const documents::Sheet& sheet) { all += sheet.text; }))
    documents::with_text(file.input, "", [&](text::Input& text) { all = text.whole(); });
  return all;
}

Json call::cards_of(const Json& request) {
  const LabelledDesign deck = deck_in(request);
  return object({{"cards", named_cards(deck)}, {"warnings", as_json(notes_on(deck), true)}});
}

Json call::cards_as_text(const Json& request) {
  std::string text;
  for (std::vector<std::string> card : request.at("cards")) {
    for (std::string& name : card)
      name = name.find_first_of(",;|\"#\t\n") == text::npos ? name : tables::quoted_cell(name);
    text += fmt::format("{}\n", fmt::join(card, ", "));
  }
  return text;
}

// Of a file with many structures, all are counted, and the first few of each outcome are described.
Json call::check(const Json& request) {
  constexpr int most_described = 10;
  GivenFile file(request.at("file"));
  design_formats::ReadContext context = context_of(request.at("reading"));
  VerifyOptions options;
  take_if_given(request.at("reading"), "as", options.as);
  take_if_given(request.at("reading"), "shared", options.shared);
  verifying::check_options(options);
  context.expect_squares = options.as == Kind::mols;
  std::map<std::string, int> counts{{"valid", 0}, {"invalid", 0}, {"unread", 0}};
  Json reports = Json::array();
  std::uint64_t index = 0;
  const auto on_design = [&](const LabelledDesign& found, std::optional<Verdict> verdict) {
    VerifyReport report =
        verifying::report_on(found, options, context.execution, std::move(verdict));
    report.index = ++index;
    if (++counts[report.verdict.valid ? "valid" : "invalid"] > most_described) return;
    reports.emplace_back(Json::parse(to_json(report)))["matrix"] =
        index == 1 || !report.verdict.valid ? matrix_of(found, report.verdict) : nullptr;
  };
  const auto on_error = [&](const Error& error) {
    if (++counts["unread"] <= most_described)
      reports.push_back(Json::parse(to_json(
          VerifyReport{.status = Status::error, .summary = Message::verbatim(error.what())})));
  };
  documents::visit_documents(file.input, context,
                             {[&](const design_formats::Document& document) {
                                reading::choose_reading(document, context, options, on_design);
                              },
                              on_error});
  return object({{"counts", counts}, {"reports", reports}});
}

Json call::lost_cards(const Json& request) {
  const LabelledDesign deck = deck_in(request);
  const RepairResult repair = repair_design(deck, 1, with_progress());
  Json answer = object({{"cards", named_cards(deck)},
                        {"reading", to_text(guesses_of(deck.origin))},
                        {"warnings", deck.origin.warnings},
                        {"set_aside", as_json(deck.origin.set_aside)},
                        {"slips", slips_of(repair)},
                        {"repair", repair.summary},
                        {"is_only_repair", repair.proved_fewest && repair.unique == true},
                        {"completion", nullptr}});
  if (repair.changes && repair.changes->empty()) {
    const CompleteResult completion = complete_design(deck, {.explain = true}, with_progress());
    answer["completion"] = Json::parse(to_json(completion));
    answer["completion"]["headline"] = completion.headline;
  }
  return answer;
}

}  // namespace fano::web
