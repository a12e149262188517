#include "fano/formats/puzzles/puzzles.hpp"

namespace fano::detail::hanoi {
namespace {

using Kind = Place::Kind;

constexpr std::size_t held_bytes = 1 << 20;
constexpr std::size_t longest_move = 40;
constexpr std::size_t moves_a_visit = 512;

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
  if (used_ + longest_move > bytes_.size()) {
    used_ < held_bytes ? bytes_.resize(2 * used_ + longest_move) : spill(scratch);
  }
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

void MoveSpool::spill(const Scratch& scratch) {
  scratch_ = &scratch;
  spilled_.emplace_back(scratch.keep({bytes_.data(), used_}), used_);
  used_ = 0;
}

std::pair<std::uint32_t, std::uint32_t> MoveSpool::disc_range() const {
  if (!labels_are_discs()) return {discs_.least, discs_.greatest};
  return {std::min(discs_.least, labels_.least), std::max(discs_.greatest, labels_.greatest)};
}

void MoveSpool::for_each(const std::function<bool(std::span<const WrittenMove>)>& visit) const {
  std::vector<WrittenMove> moves(moves_a_visit);
  std::uint64_t line = 0;
  const auto visit_chunk = [&](const std::uint8_t* in, std::size_t size) {
    for (const std::uint8_t* const end = in + size; in < end;) {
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
