// Embeds a deck in a given plane, by backtracking over the line that each card lies on.
//
// Symbols are never placed by choice. Once two cards with a symbol are laid, the symbol must be at
// the point where their lines cross, and it is an "anchor" for its other cards. A card with two
// anchors has only one possible line, a card with one has q + 1, and a card with none may try all.
//
// A free line suits a card if it passes through the points of the card's anchors, and through no
// other point where two laid cards cross. At such a point it would share a symbol with both of
// them, which it does not. When all cards are laid, the lines that are left are the missing cards.
#include "fano/generators/completion/detail/embedding.hpp"

namespace fano::detail::completion {

Embedding::Embedding(const Design& deck, Design plane, Effort& effort)
    : deck_(&deck),
      plane_(std::move(plane)),
      lines_on_(dual(plane_)),
      effort_(&effort),
      first_turn_(plane_.point_count()),
      point_of_(deck.point_count()),
      crossing_(deck.block_count()) {}

// The line through two points: the one entry that their sorted lists of lines have in common.
std::uint32_t Embedding::join(Point left, Point right) const {
  const std::uint32_t* first = lines_on_[left].data();
  const std::uint32_t* second = lines_on_[right].data();
  while (*first != *second) {
    const bool is_behind = *first < *second;
    first += is_behind ? 1 : 0;
    second += is_behind ? 0 : 1;
  }
  return *first;
}

bool Embedding::fits(const Placing& placing, std::uint32_t line) const {
  if (is_taken_[line]) return false;
  std::size_t crossings = 0;
  for (const Point point : plane_[line]) crossings += cards_on_[point] > 1 ? 1 : 0;
  return crossings == placing.anchors.size() &&
         std::ranges::all_of(placing.anchors, [&](Point symbol) {
           return std::ranges::binary_search(lines_on_[point_of_[symbol]], line);
         });
}

// Moves the cursor to the next line that suits the card. Returns false if there is none left.
bool Embedding::advance(const Placing& placing, Cursor& cursor) {
  const auto& anchors = placing.anchors;
  const std::uint64_t per_line = plane_[0].size();
  const std::uint64_t count = anchors.empty()       ? plane_.block_count()
                              : anchors.size() == 1 ? per_line
                                                    : 1;
  while (cursor.tried < count) {
    effort_->spend(per_line + 8);
    const auto index = static_cast<std::uint32_t>((cursor.start + cursor.tried++) % count);
    cursor.line = anchors.empty()       ? index
                  : anchors.size() == 1 ? lines_on_[point_of_[anchors[0]]][index]
                                        : join(point_of_[anchors[0]], point_of_[anchors[1]]);
    if (fits(placing, cursor.line)) return true;
  }
  return false;
}

// Puts the card on the line, and fixes the symbols that it shares with just one earlier card.
void Embedding::lay(const Placing& placing, std::uint32_t line, std::uint32_t turn) {
  is_taken_[line] = true;
  for (const Point point : plane_[line]) {
    if (cards_on_[point]++ == 0) first_turn_[point] = turn;
    crossing_[first_turn_[point]] = point;
  }
  for (const auto& [symbol, earlier] : placing.crossings) point_of_[symbol] = crossing_[earlier];
}

void Embedding::lift(std::uint32_t line) {
  is_taken_[line] = false;
  for (const Point point : plane_[line]) --cards_on_[point];
}

// The lines with no card on them, written in the deck's symbols.
Cards Embedding::other_lines(const std::vector<Placing>& order,
                             const std::vector<Cursor>& cursors) const {
  constexpr Point none = std::numeric_limits<Point>::max();
  std::vector<Point> symbol_at(plane_.point_count(), none);
  std::vector<bool> is_shared(deck_->point_count(), false);
  for (const Placing& placing : order) {
    for (const auto& [symbol, earlier] : placing.crossings) {
      symbol_at[point_of_[symbol]] = symbol;
      is_shared[symbol] = true;
    }
  }
  // A symbol that is on one card only may take any free point of that card's line.
  for (std::size_t turn = 0; turn < order.size(); ++turn) {
    const Point* point = plane_[cursors[turn].line].data();
    for (const Point symbol : (*deck_)[order[turn].card]) {
      if (is_shared[symbol]) continue;
      while (symbol_at[*point] != none) ++point;
      symbol_at[*point] = symbol;
    }
  }
  // The points that no card passes through are the new symbols.
  auto next_new = static_cast<Point>(deck_->point_count());
  for (Point& symbol : symbol_at) symbol = symbol == none ? next_new++ : symbol;
  Cards missing;
  for (std::uint32_t line = 0; line < plane_.block_count(); ++line) {
    if (is_taken_[line]) continue;
    Card& card = missing.emplace_back();
    for (const Point point : plane_[line]) card.push_back(symbol_at[point]);
    std::ranges::sort(card);
  }
  return missing;
}

bool Embedding::run(const std::vector<Placing>& order, Random& random,
                    const CompletionVisitor& visit) {
  is_taken_.assign(plane_.block_count(), false);
  cards_on_.assign(plane_.point_count(), 0);
  effort_->spend(plane_.point_count());
  const std::size_t frame = frame_size(order);
  std::vector<Cursor> cursors(order.size());
  // The random starts are halved, so that adding `tried` cannot overflow.
  cursors[0] = {random.next() >> 1};
  for (std::uint32_t turn = 0;;) {
    if (turn < order.size() && advance(order[turn], cursors[turn])) {
      lay(order[turn], cursors[turn].line, turn);
      if (++turn < order.size()) cursors[turn] = {random.next() >> 1};
      continue;
    }
    if (turn == order.size() && !visit(other_lines(order, cursors))) return false;
    // The frame is never taken back.
    if (turn <= frame) return true;
    lift(cursors[--turn].line);
  }
}

}  // namespace fano::detail::completion
