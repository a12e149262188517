// Writing a solution. It is a generator that can skip to any move, so a range deep inside a list of
// 2^64 moves costs no more than its own length.
#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/formats/puzzles/puzzles.hpp"
#include "fano/generators/hanoi/hanoi.hpp"
#include "fano/jobs/hanoi/hanoi.hpp"

namespace fano {
namespace {

using namespace detail;
using namespace detail::hanoi;

constexpr std::uint64_t most_written_moves = std::uint64_t{1} << 32;

// Three pegs, and a tower on any number of pegs, have a direct method. Any other puzzle is
// searched. Returns nothing if the search passes a limit, and `bounds` then says why.
std::optional<Solution> solution_of(const Puzzle& puzzle, const HanoiPuzzle& asked, Bounds& bounds,
                                    const Execution& execution) {
  const Puzzle core = without_settled_discs(puzzle);
  const bool has_method = puzzle.pegs == 3 || (is_tower(core.from) && is_tower(core.to));
  bounds = bounds_of(puzzle, {asked.search || !has_method, asked.megabytes}, execution);
  if (bounds.obstacle != Obstacle::none) return std::nullopt;
  return has_method ? Solution(puzzle) : Solution(puzzle.from, bounds.list);
}

Big move_number(const std::string& text, const Big& otherwise, const Big& length) {
  if (text.empty()) return otherwise;
  const std::optional<Big> number = as_big(text);
  if (number && *number >= 1 && *number <= length) return *number;
  refuse_usage(
      fmt::format("expected a move from 1 to {}, found {}", briefly(length), in_quotes(text)));
}

void check_length(const MoveFormat& format, const Big& count, std::size_t discs) {
  if (format.name == "svg" && (count > most_drawn_moves || discs > most_drawn_discs)) {
    throw Error(Error::Cause::limit,
                fmt::format("{} moves of {} discs are past the limit of a picture, {} moves of {}",
                            briefly(count), discs, most_drawn_moves, most_drawn_discs));
  }
  if (count <= most_written_moves) return;
  throw Error(Error::Cause::limit,
              fmt::format("{} moves are too many to write, past the limit of {}; ask for some, as "
                          "with {}",
                          briefly(count), most_written_moves, option_name("last_move", "100")));
}

using MoveSource = std::function<void(std::span<Move>)>;

// Gives the moves after the first `skipped`. The parity rule cannot skip, so it resumes from the
// recursive solution's state and last move.
MoveSource source_of(Solution solution, const Puzzle& puzzle, const Big& skipped, bool by_parity) {
  if (!by_parity) {
    solution.skip(skipped);
    return [solution](std::span<Move> moves) mutable { solution.take(moves); };
  }
  ParityPlayer player(puzzle);
  if (skipped > 0) {
    Move last;
    solution.skip(skipped - 1);
    solution.take({&last, 1});
    player.resume(solution.state(), last);
  }
  return [player](std::span<Move> moves) mutable { player.take(moves); };
}

void write_moves(const MoveSource& source, std::uint64_t count, const MoveFormat& format,
                 unsigned pegs, text::Output& output, const Execution& execution) {
  constexpr std::uint64_t moves_a_piece = 1 << 14;
  MoveWriter writer(format, pegs);
  std::vector<Move> moves;
  output.write(format.header);
  for (std::uint64_t done = 0; done < count; done += moves.size()) {
    moves.resize(std::min(moves_a_piece, count - done));
    source(moves);
    // In JSON each move has a comma before it, which the first must lose.
    output.write(writer.text_of(moves).substr(done == 0 && format.name == "json" ? 1 : 0));
    check_stop(execution);
    report_progress(execution, "writing", static_cast<double>(done) / static_cast<double>(count));
  }
}

}  // namespace

HanoiSolution hanoi::solve_into(text::Output* output, const MoveFormat& format,
                                const HanoiSolveRequest& request, const Execution& execution) {
  const Puzzle puzzle = puzzle_of(request.puzzle);
  if (request.by_parity && (puzzle.pegs != 3 || !is_tower(puzzle.from) || !is_tower(puzzle.to)))
    refuse_usage("the parity rule moves a whole tower, on three pegs");
  Bounds bounds;
  const std::optional<Solution> solution = solution_of(puzzle, request.puzzle, bounds, execution);
  HanoiSolution result{in_decimal(bounds, puzzle)};
  if (!solution) return result;
  const Big length = solution->length();
  result.moves = digits(length);
  result.optimal = length == bounds.lower.moves;

  const Big skipped = move_number(request.first_move, 1, length) - 1;
  const Big last = move_number(request.last_move, length, length);
  if (last <= skipped && length > 0) refuse_usage("the range of moves ends before it starts");
  if (!request.last_move.empty()) {
    Solution rest = *solution;
    Move move;
    rest.skip(last - 1);
    rest.take({&move, 1});
    result.last_move = digits(last);
    result.disc = move.disc + 1;
    result.from = letters_of({move.from});
    result.to = letters_of({move.to});
    result.state = letters_of(rest.state());
  }
  if (output == nullptr) return result;

  check_length(format, last - skipped, puzzle.from.size());
  const std::uint64_t count = Big(last - skipped).get_ui();
  const MoveSource source = source_of(*solution, puzzle, skipped, request.by_parity);
  if (format.name == "svg") {
    Solution start = *solution;
    start.skip(skipped);
    std::vector<Move> moves(count);
    source(moves);
    output->write(animation_of(puzzle.pegs, start.state(), moves));
  } else {
    // The list need not fit in memory, so the object is held open while it streams.
    std::string heading = to_json(result);
    heading.back() = ',';
    if (format.name == "json") output->write(heading + R"("list":[)");
    write_moves(source, count, format, puzzle.pegs, *output, execution);
    if (format.name == "json") output->write("]}\n");
  }
  return result;
}

HanoiSolution hanoi_solve(const HanoiSolveRequest& request, const Execution& execution) {
  return solve_into(nullptr, move_format("", ""), request, execution);
}

}  // namespace fano
