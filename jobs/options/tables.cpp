#include "fano/core/error.hpp"
#include "fano/formats/designs/designs.hpp"
#include "fano/jobs/analyze.hpp"
#include "fano/jobs/classify.hpp"
#include "fano/jobs/complete.hpp"
#include "fano/jobs/convert.hpp"
#include "fano/jobs/generate.hpp"
#include "fano/jobs/hanoi.hpp"
#include "fano/jobs/hourglass.hpp"
#include "fano/jobs/options/options.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano::detail::options {

std::string design_formats() { return design_formats::format_names(); }

Option encoding_option(std::string& encoding) {
  return {"--encoding", "NAME",
          "Of text that is not UTF-8 and has no byte-order mark, such as windows-1252 (Western "
          "European), windows-1250 (Central European) or shift_jis",
          text_into(encoding)};
}

Option strict_option(bool& strict) {
  return {"--strict", "", "Guess nothing about the layout: every line counts", flag_into(strict)};
}

std::vector<Option> layout_options(ReadOptions& reading) {
  const std::vector<std::pair<std::string, bool>> yes_or_no{{"yes", true}, {"no", false}};
  return {
      {"--input-format", "NAME", "The files' format; the names are those of generate --format",
       text_into(reading.format)},
      encoding_option(reading.encoding),
      strict_option(reading.strict),
      {"--rows", "points|blocks", "What a row of the file is", rows_into(reading.rows)},
      {"--separator", "NAME", "space, comma, semicolon, tab, bar, none, or one character",
       text_into(reading.separator)},
      {"--header", "LINES", "How many lines come before the first row",
       number_into(reading.header_lines)},
      {"--label-column", "yes|no", "Whether each row starts with its own name",
       choice_into(reading.label_column, yes_or_no)},
      {"--columns", "LIST", "The columns that hold symbols, from 1, such as 3- or 2,5",
       text_into(reading.columns)},
      {"--transpose", "", "Each column lists a card", flag_into(reading.transpose)},
      {"--no-transpose", "", "Each row does",
       [&reading](const std::string&) { reading.transpose = false; }},
      {"--join-lines", "yes|no", "Whether an indented line continues a row",
       choice_into(reading.join_lines, yes_or_no)},
      {"--ignore-case", "yes|no", "Whether Dog and dog are one symbol",
       choice_into(reading.ignore_case, yes_or_no)},
      {"--blank-lines", "MEANING", "They separate designs, classes or nothing",
       choice_into<BlankLines>(reading.blank_lines, {{"designs", BlankLines::separate_designs},
                                                     {"classes", BlankLines::parallel_classes},
                                                     {"nothing", BlankLines::nothing}})},
  };
}

std::vector<Option> verify_options(VerifyOptions& options) {
  return {
      {"--as", "KIND", "What it must be: projective, affine, design, deck or mols. Default: any",
       choice_into<Kind>(options.as, {{"projective", Kind::projective_plane},
                                      {"affine", Kind::affine_plane},
                                      {"design", Kind::design},
                                      {"deck", Kind::deck},
                                      {"mols", Kind::mols}})},
      {"--shared", "L", "A deck in which every two cards share L symbols",
       number_into(options.shared, 1)},
      {"--t", "T", "A design of at least this strength", number_into(options.t, 1)},
      {"--lambda", "L", "A design in which every T points, or 2, are in L blocks",
       number_into(options.lambda, 1)},
      {"--v,--points", "V", "The number of points that it must have", number_into(options.points)},
      {"--k,--per-card", "K", "The size that its blocks must have", number_into(options.k)},
      {"--method", "NAME",
       "exact (the default), random (streams; no proof) or general (exact, with no shortcut)",
       choice_into<Method>(
           options.method,
           {{"exact", Method::exact}, {"random", Method::random}, {"general", Method::general}})},
  };
}

std::vector<Option> analyze_options(AnalyzeRequest& request) {
  return {
      {"--only", "KEYS",
       "Of automorphisms, p_rank, self_dual, desarguesian, translation, name, spectrum and "
       "subplanes, with commas. Default: all but the last",
       [&request](const std::string& text) {
         request.only = text.empty() ? std::vector{text} : parts_of(text, ',');
       }},
      {"--prime", "P", "For the p-rank. Default: the least that divides the order",
       number_into(request.prime)},
  };
}

Option steps_option(std::vector<PlaneStep>& by) {
  return {"--by", "STEPS", "Of dual, derive and lift, with commas. Default: all",
          [&by](const std::string& text) {
            by.clear();
            for (const std::string& step : text.empty() ? std::vector{text} : parts_of(text, ','))
              by.push_back(
                  static_cast<PlaneStep>(parse_choice(step, {step_keys.begin(), step_keys.end()})));
          }};
}

std::vector<Option> classify_options(ClassifyRequest& request) {
  return {
      {"--up-to-duality", "", "A design and its dual are in one class",
       flag_into(request.up_to_duality)},
  };
}

std::vector<Option> complete_options(CompleteRequest& request) {
  return {
      {"--as", "KIND", "What it is part of: a deck (the default), projective or affine",
       choice_into<bool>(request.affine,
                         {{"deck", false}, {"projective", false}, {"affine", true}})},
      {"--explain", "", "Show the reasoning", flag_into(request.explain)},
  };
}

std::vector<Option> change_options(ConvertRequest& request) {
  return {{"--add-infinity", "", "Make an affine plane projective, with a line at infinity",
           flag_into(request.add_infinity)},
          {"--remove-infinity", "", "Make a projective plane affine, by taking out its last line",
           flag_into(request.remove_infinity)},
          {"--derived", "POINT", "Then keep only the blocks with this point, and take it out",
           text_into(request.derived)},
          {"--residual", "BLOCK",
           "Then take out a block and its points; unlabelled blocks count from 0",
           text_into(request.residual)},
          {"--complement", "", "Then give each block the points that it lacks",
           flag_into(request.complement)},
          {"--dual", "", "Then exchange points and blocks", flag_into(request.dual)}};
}

std::vector<Option> construction_options(GenerateRequest& request) {
  return {
      {"--dim", "D", "The dimension of the space, or of a plane's coordinates over their kernel",
       number_into(request.dimension)},
      {"--variant", "N", "Which of a construction's planes of that order, from 1",
       number_into(request.variant, 1)},
      {"--flats", "F", "The dimension of its blocks. Default: 1", number_into(request.flats)},
      {"--difference-set", "", "Write just the first line of a Singer plane",
       flag_into(request.difference_set)},
      {"--spread", "FILE", "The matrices of a spread set", text_into(request.spread)},
      encoding_option(request.encoding),
      {"--base", "BLOCK...", "A base block, such as 0,1,3; inf is a fixed point",
       each_into(request.base_blocks)},
      {"--squares", "S", "How many Latin squares. Default: a complete set",
       number_into(request.squares, 1)}};
}

std::vector<Option> design_options(std::uint64_t& t, bool& simple, std::string& group) {
  return {{"--t", "T", "Every T points are in LAMBDA blocks. Default: 2", number_into(t, 2)},
          {"--simple", "", "No block is repeated", flag_into(simple)},
          {"--group", "G",
           "A group that keeps it: cyclic, rotational, or a file of generators as cycles from 1",
           text_into(group)}};
}

std::vector<Option> design_options(GenerateRequest& request) {
  std::vector<Option> all = design_options(request.design.t, request.design.simple, request.group);
  all.push_back({"--resolvable", "", "The blocks fall into parallel classes",
                 flag_into(request.design.resolvable)});
  all.push_back({"--seed", "N", "For the search for a design, and nothing else. Default: 0",
                 number_into(request.seed)});
  return all;
}

Option count_option(bool& count_only) {
  return {"--count", "", "Only count the solutions, and test none for isomorphism",
          flag_into(count_only)};
}

std::vector<Option> hanoi_options(HanoiPuzzle& puzzle) {
  return {
      {"--discs,--disks", "N", "How many discs there are", number_into(puzzle.discs)},
      {"--pegs", "P", "From 3, the default, to 26", number_into(puzzle.pegs)},
      {"--from", "STATE",
       "A peg's letter for each disc, smallest first; one for a whole tower. Default: A",
       text_into(puzzle.from)},
      {"--to", "STATE", "The same for the goal. Default: the last peg", text_into(puzzle.to)},
      {"--search", "", "Search all states, even if they are many or a theorem has the answer",
       flag_into(puzzle.search)},
      {"--memory-limit", "MB", "For a search. Default: 4000", megabytes_into(puzzle.megabytes)}};
}

std::vector<Option> hourglass_options(HourglassRequest& request) {
  return {
      {"--target", "T", "The time to measure", text_into(request.target)},
      {"--prepare", "", "Glasses may run before the measurement starts",
       flag_into(request.prepare)},
      {"--memory-limit", "MB", "For a search. Default: 250", megabytes_into(request.megabytes)},
  };
}

Option shard_option(std::uint64_t& index, std::uint64_t& count) {
  return {"--shard", "I/N", "Run just part I of N, from 0", [&](const std::string& text) {
            const std::vector<std::string> parts = parts_of(text, '/');
            if (parts.size() != 2) throw Error(Error::Cause::usage, "expected I/N, such as 0/3");
            index = parse_number(parts[0]);
            count = parse_number(parts[1], 1);
          }};
}

std::vector<Option> deck_size_options(std::optional<std::uint64_t>& per_card,
                                      std::optional<std::uint64_t>& symbols,
                                      std::optional<std::uint64_t>& cards, std::uint64_t& shared) {
  return {
      {"--per-card", "K",
       "Symbols on a card; 3, 4, 5, 6, 8, 9, 10 and 12 make full decks. Default: what --cards "
       "and the symbols allow, or 8",
       number_into(per_card)},
      {"--symbols", "N", "Use at most so many symbols", number_into(symbols, 1)},
      {"--cards", "N", "Only so many cards, with the symbols evenly used", number_into(cards, 1)},
      {"--shared", "L", "Every two cards share L symbols. Default: 1", number_into(shared, 1)},
  };
}

std::vector<Option> hanoi_solve_options(HanoiSolveRequest& request) {
  return {{"--moves", "FIRST..LAST", "Just this range of moves, from 1; either end may be left out",
           [&request](const std::string& text) {
             const std::size_t dots = text.find("..");
             if (dots == std::string::npos)
               throw Error(Error::Cause::usage, "expected a range such as 1..100");
             request.first_move = text.substr(0, dots);
             request.last_move = text.substr(dots + 2);
           }},
          {"--method", "NAME", "recursive (the default), or parity: the rule for playing by hand",
           choice_into<bool>(request.by_parity, {{"recursive", false}, {"parity", true}})}};
}

Option shuffle_option(GenerateRequest& request) {
  return {"--shuffle", "SEED", "Renumber the points and reorder the blocks at random",
          number_into(request.shuffle_seed)};
}

Option minimize_option(HourglassRequest& request) {
  return {"--minimize", "waits|time", "Default: waits",
          choice_into<bool>(request.least_time, {{"waits", false}, {"time", true}})};
}

}  // namespace fano::detail::options
