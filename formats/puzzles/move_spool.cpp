#include "fano/formats/puzzles/puzzles.hpp"

namespace fano::detail::hanoi {
namespace {

using Kind = Place::Kind;

constexpr std::size_t held_bytes = 1 << 20;
constexpr std::size_t longest_move = 40;
constexpr std::size_t moves_a_visit = 512;

// A record starts with 0 for a move, with an odd byte that is a whole move, or with this.
constexpr std::uint8_t contents_mark = 2;

// Seven bits a byte, the low ones first.
void put(std::uint8_t*& out, std::uint64_t number) {
  for (; number >= 128; number >>= 7) *out++ = static_cast<std::uint8_t>(number | 128);
  *out++ = static_cast<std::uint8_t>(number);
}

std::uint64_t get(const std::uint8_t*& in) {
  std::uint64_t number = *in & 127;
  for (unsigned shift = 7; *in++ >= 128; shift += 7) number |= std::uint64_t{*in & 127U} << shift;
  return number;
}

void put(std::uint8_t*& out, Place place) {
  put(out, std::uint64_t{place.value} << 2 | static_cast<unsigned>(place.kind));
}

Place get_place(const std::uint8_t*& in) {
  const std::uint64_t bits = get(in);
  return {static_cast<Kind>(bits & 3), static_cast<std::uint32_t>(bits >> 2)};
}

void get_move(const std::uint8_t*& in, std::uint64_t& line, bool labels_are_discs,
              WrittenMove& move) {
  if (const std::uint32_t byte = *in++; byte != 0) {
    const Kind kind = (byte & 2) != 0 ? Kind::peg_letter : Kind::peg_number;
    move = {++line, {}, {kind, byte >> 2 & 7}, {kind, byte >> 5}};
    return;
  }
  const std::uint64_t head = get(in);
  move.line = line += head >> 1;
  move.disc = get_place(in);
  if (move.disc.kind == Kind::peg_number)
    move.disc.kind = labels_are_discs ? Kind::disc : Kind::none;
  move.from = get_place(in);
  move.to = get_place(in);
  move.from_below = head % 2 == 1 ? get_place(in) : Place();
  move.to_below = head % 2 == 1 ? get_place(in) : Place();
}

void get_contents(const std::uint8_t*& in, std::uint64_t& line, PegContents& contents) {
  contents.line = line += get(++in);
  contents.piles.resize(get(in));
  for (PegContents::Pile& pile : contents.piles) {
    pile.peg = get_place(in);
    pile.discs.resize(get(in));
    for (std::uint32_t& disc : pile.discs) disc = static_cast<std::uint32_t>(get(in));
  }
}

}  // namespace

inline void MoveSpool::note(Place place, bool is_disc) {
  if (is_disc && (place.kind == Kind::none || place.value == Place::last)) {
    has_unnamed_discs_ = true;
  } else if (place.kind == Kind::peg_number && !is_disc) {
    has_peg_numbers_ = true;
    has_peg_zero_ |= place.value == 0;
  } else if (place.kind == Kind::peg_number || place.kind == Kind::disc) {
    Range& range = place.kind == Kind::disc ? discs_ : labels_;
    if (place.kind != Kind::disc && range.least <= range.greatest && place.value <= range.greatest)
      labels_increase_ = false;
    range = {std::min(range.least, place.value), std::max(range.greatest, place.value)};
  }
}

void MoveSpool::add(const WrittenMove& move, const Scratch& scratch) {
  if (used_ + longest_move > bytes_.size()) make_room(longest_move, scratch);
  const bool has_below = move.to_below.kind != Kind::none;
  std::uint8_t* out = &bytes_[used_];
  // Two small pegs on the next line, which is all that the tersest lists say, take one byte.
  if (move.line == last_line_ + 1 && move.disc.kind == Kind::none &&
      move.from.kind == move.to.kind && (move.from.value | move.to.value) < 8) {
    *out++ = static_cast<std::uint8_t>(1 | (move.to.kind == Kind::peg_letter ? 2 : 0) |
                                       move.from.value << 2 | move.to.value << 5);
  } else {
    *out++ = 0;
    put(out, (move.line - last_line_) << 1 | (has_below ? 1 : 0));
    put(out, move.disc);
    put(out, move.from);
    put(out, move.to);
  }
  note(move.disc, true);
  note(move.from, false);
  note(move.to, false);
  if (has_below) {
    for (const Place place : {move.from_below, move.to_below}) {
      put(out, place);
      note(place, false);
    }
  }
  used_ = out - bytes_.data();
  if (size_++ == 0) first_line_ = move.line;
  lines_ += move.line != last_line_ ? 1 : 0;
  last_line_ = move.line;
}

void MoveSpool::add(const PegContents& contents, const Scratch& scratch) {
  std::size_t most_bytes = longest_move;
  for (const PegContents::Pile& pile : contents.piles) most_bytes += 5 * (pile.discs.size() + 2);
  if (used_ + most_bytes > bytes_.size()) make_room(most_bytes, scratch);
  std::uint8_t* out = &bytes_[used_];
  *out++ = contents_mark;
  put(out, contents.line - last_line_);
  put(out, contents.piles.size());
  for (const PegContents::Pile& pile : contents.piles) {
    put(out, pile.peg);
    note(pile.peg, false);
    put(out, pile.discs.size());
    for (const std::uint32_t disc : pile.discs) {
      put(out, disc);
      note({Kind::disc, disc}, true);
    }
  }
  used_ = out - bytes_.data();
  has_contents_ = true;
  lines_ += contents.line != last_line_ ? 1 : 0;
  last_line_ = contents.line;
}

void MoveSpool::make_room(std::size_t bytes, const Scratch& scratch) {
  if (used_ >= held_bytes) spill(scratch);
  bytes_.resize(std::max(bytes_.size(), 2 * used_ + bytes));
}

void MoveSpool::spill(const Scratch& scratch) {
  scratch_ = &scratch;
  spilled_.emplace_back(scratch.keep({bytes_.data(), used_}), used_);
  used_ = 0;
}

std::pair<std::uint32_t, std::uint32_t> MoveSpool::disc_range() const {
  if (!labels_are_discs()) return {discs_.least, discs_.greatest};
  return {std::min(discs_.least, labels_.least), std::max(discs_.greatest, labels_.greatest)};
}

void MoveSpool::for_each(const std::function<bool(std::span<const WrittenMove>)>& visit,
                         const std::function<void(const PegContents&)>& check) const {
  // Contents may follow any move, so a list that has some is visited a move at a time.
  std::vector<WrittenMove> moves(has_contents_ ? 1 : moves_a_visit);
  PegContents contents;
  std::uint64_t line = 0;
  const auto visit_chunk = [&](const std::uint8_t* in, std::size_t size) {
    for (const std::uint8_t* const end = in + size; in < end;) {
      if (*in == contents_mark) {
        get_contents(in, line, contents);
        if (check) check(contents);
        continue;
      }
      std::size_t count = 0;
      for (; count < moves.size() && in < end; ++count) {
        get_move(in, line, labels_are_discs(), moves[count]);
      }
      if (!visit({moves.data(), count})) return false;
    }
    return true;
  };

  std::vector<std::uint8_t> chunk;
  for (const auto& [place, size] : spilled_) {
    chunk.resize(size);
    scratch_->fetch(place, chunk);
    if (!visit_chunk(chunk.data(), size)) return;
  }
  visit_chunk(bytes_.data(), used_);
}

}  // namespace fano::detail::hanoi
