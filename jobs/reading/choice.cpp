#include <tuple>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/jobs/reading/reading.hpp"
#include "fano/verifiers/axioms/axioms.hpp"

namespace fano::detail {
namespace {

// How well a reading explains its file.
struct Plausibility {
  bool valid = true;
  bool as_design = true;  // not merely as a deck
  double broken = 0;      // roughly, the share of all that could be wrong that is

  [[nodiscard]] bool beats(const Plausibility& other) const {
    if (valid || other.valid)
      return std::tie(valid, as_design) > std::tie(other.valid, other.as_design);
    // A rival must explain a broken file clearly better than the plain reading.
    return broken < 0.8 * other.broken;
  }
};

Plausibility plausibility_of(const Verdict& verdict) {
  Plausibility plausibility{verdict.valid, verdict.valid && verdict.kind != Kind::deck};
  for (const Violation& violation : verdict.violations) {
    const std::uint64_t places = violation.rule == Rule::joining   ? pairs_among(verdict.points)
                                 : violation.rule == Rule::meeting ? pairs_among(verdict.blocks)
                                                                   : verdict.blocks;
    plausibility.broken =
        std::max(plausibility.broken, static_cast<double>(violation.count) /
                                          static_cast<double>(std::max<std::uint64_t>(places, 1)));
  }
  return plausibility;
}

bool are_uneven(const Design& design) {
  for (std::uint64_t block = 1; block < design.block_count(); ++block) {
    if (design[block].size() != design[0].size()) return true;
  }
  return false;
}

std::optional<Kind> claimed_kind(Structure::Claim claim) {
  if (claim == Structure::Claim::none) return std::nullopt;
  if (claim == Structure::Claim::design) return Kind::design;
  return claim == Structure::Claim::projective_plane ? Kind::projective_plane : Kind::affine_plane;
}

struct JudgedDesign {
  LabelledDesign design;
  std::optional<Verdict> verdict{};
};

class ReadingChooser {
 public:
  ReadingChooser(const Document& document, const ReadContext& context, const VerifyOptions& options)
      : document_(&document), context_(&context), options_(&options) {}

  // With its points as points, whatever the rows were.
  [[nodiscard]] JudgedDesign oriented(Structure rows, const Reading& reading) const {
    JudgedDesign found{{std::move(rows.design),
                        std::move(rows.labels),
                        rows.rows,
                        std::move(rows.classes),
                        rows.squares,
                        {},
                        {document_->name, document_->format, reading.guesses,
                         std::move(rows.warnings), rows.end, std::move(rows.set_aside)}}};
    LabelledDesign& design = found.design;
    design.claim = claimed_kind(rows.claim);
    design.claimed_t = rows.claimed_t;
    design.claimed_lambda = rows.claimed_lambda;
    if (rows.squares || rows.spilled) return found;
    const std::optional<Rows> told = context_->options.rows;
    design.rows = told.value_or(design.rows);
    if (design.rows == Rows::points) dualise(design);
    if (told || !rows.either_way || context_->options.strict) return found;

    const Verdict& verdict = judged(found);
    if (verdict.valid && verdict.kind != Kind::deck) return found;
    JudgedDesign other{design};
    dualise(other.design);
    other.design.rows = Rows::blocks;
    other.design.origin.guesses.emplace_back("its rows are blocks, not points");
    if (verdict.valid && are_uneven(other.design.design)) return found;
    if (other.design.design.block_count() < 3) return found;
    const Plausibility turned = plausibility_of(judged(other));
    if (!turned.beats(plausibility_of(verdict))) return found;
    // A deck that lacks a symbol's row is, the other way round, a deck that lacks a card.
    if (turned.valid && !turned.as_design)
      refuse_input(document_->name, 0,
                   fmt::format("it is broken if its rows are symbols, and a valid deck if they are "
                               "cards: say {} or {}",
                               option_name("rows", "points"), option_name("rows", "blocks")));
    return other;
  }

  [[nodiscard]] std::vector<JudgedDesign> best(const std::vector<Reading>& readings) const {
    Candidate chosen = tried(readings[0]);
    for (const Reading& reading : std::span(readings).subspan(1)) {
      // Several valid decks may still be one deck, or the classes of one design.
      if (chosen.plausibility.valid && (chosen.plausibility.as_design || chosen.found.size() == 1))
        break;
      Candidate rival = tried(reading);
      // Almost anything can be read as a card or two that break no rule.
      if (rival.found.size() == 1 && rival.found[0].design.design.block_count() < 3) continue;
      const bool joins_decks = rival.plausibility.valid && !chosen.plausibility.as_design &&
                               rival.found.size() < chosen.found.size();
      if ((reading.only_if_valid && !rival.plausibility.valid) ||
          !(rival.plausibility.beats(chosen.plausibility) || joins_decks))
        continue;
      const bool is_settled =
          !rival.plausibility.valid || (reading.uses_same_cells && rival.plausibility.as_design);
      if (!reading.deciding_advice.empty() && !is_settled)
        refuse_input(document_->name, 0, reading.deciding_advice);
      chosen = std::move(rival);
    }
    if (chosen.failure) throw *chosen.failure;
    return std::move(chosen.found);
  }

 private:
  struct Candidate {
    std::vector<JudgedDesign> found;
    Plausibility plausibility;
    std::optional<Error> failure;
  };

  const Verdict& judged(JudgedDesign& found) const {
    if (!found.verdict) found.verdict = verdict_on(found.design, *options_, context_->execution);
    return *found.verdict;
  }

  [[nodiscard]] Candidate tried(const Reading& reading) const {
    Candidate candidate;
    try {
      reading.read([&](Structure&& structure) {
        candidate.found.push_back(oriented(std::move(structure), reading));
      });
    } catch (const Error& error) {
      if (error.cause() != Error::Cause::input) throw;
      return {{}, {false, false, 1e9}, error};
    }
    constexpr std::size_t enough = 4;
    const auto first = std::span(candidate.found).first(std::min(candidate.found.size(), enough));
    candidate.plausibility.valid = candidate.plausibility.as_design = !first.empty();
    for (JudgedDesign& found : first) {
      const Plausibility plausibility = plausibility_of(judged(found));
      candidate.plausibility = {
          candidate.plausibility.valid && plausibility.valid,
          candidate.plausibility.as_design && plausibility.as_design,
          candidate.plausibility.broken + plausibility.broken / static_cast<double>(first.size())};
    }
    return candidate;
  }

  const Document* document_;
  const ReadContext* context_;
  const VerifyOptions* options_;
};

}  // namespace

void dualise(LabelledDesign& structure) {
  structure.design = dual(structure.design);
  std::swap(structure.labels.points, structure.labels.blocks);
  structure.classes.clear();
  structure.claim.reset();
  if (structure.origin.end == FileEnd::in_last_block) structure.origin.end = FileEnd::unclear;
}

Verdict verdict_on(const LabelledDesign& structure, VerifyOptions options,
                   const Execution& execution) {
  const Design& design = structure.design;
  if (structure.squares) {
    return verify(
        LatinSquares{design[0].size(), {design.incidences().begin(), design.incidences().end()}},
        execution);
  }
  if (structure.claim && !required_kind(options)) options.as = structure.claim;
  if (structure.claim == Kind::design && options.as == Kind::design && !options.t &&
      !options.lambda) {
    options.t = structure.claimed_t;
    options.lambda = structure.claimed_lambda;
  }
  if (!structure.classes.empty()) options.classes = structure.classes;
  options.prefer_deck = options.prefer_deck || has_words(structure.labels.points);
  return verify(design, options, execution);
}

void choose_reading(const Document& document, const ReadContext& context,
                    const VerifyOptions& options, const DesignHandler& handler) {
  const ReadingChooser chooser(document, context, options);
  bool any = false;
  const auto hand_over = [&](JudgedDesign&& found) {
    Origin& origin = found.design.origin;
    if (!std::exchange(any, true)) {
      std::ranges::copy(document.warnings, std::back_inserter(origin.warnings));
      std::ranges::copy(document.set_aside, std::back_inserter(origin.set_aside));
    }
    std::ranges::move(warnings_of(origin.set_aside), std::back_inserter(origin.warnings));
    handler(std::move(found.design), std::move(found.verdict));
  };
  document.read([&](const std::vector<Reading>& readings) {
    if (readings.size() == 1 || context.options.strict) {
      readings[0].read(
          [&](Structure&& rows) { hand_over(chooser.oriented(std::move(rows), readings[0])); });
    } else {
      for (JudgedDesign& found : chooser.best(readings)) hand_over(std::move(found));
    }
  });
  if (!any) refuse_input(document.name, 0, "is empty: it holds no design");
}

void read_document(const Document& document, const ReadContext& context, VerifyOptions expected,
                   const std::function<void(LabelledDesign&&)>& handler) {
  // No verdict is reported from here, so the quickest will do.
  expected.method = Method::random;
  expected.diagnose = false;
  choose_reading(
      document, context, expected,
      [&](LabelledDesign&& found, const std::optional<Verdict>&) { handler(std::move(found)); });
}

}  // namespace fano::detail
