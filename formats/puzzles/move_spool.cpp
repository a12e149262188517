// Keeps a list of moves as a stream of small records.
//
// Each number takes as few bytes as it needs, in the LEB128 code, and a move's line is stored as
// the distance from the one before. The tersest moves take a single byte. When the buffer has a
// megabyte it goes to a temporary file, always between two records, so each chunk can be decoded
// once those before it have been.
#include <cerrno>
#include <system_error>

#include "fano/formats/puzzles/puzzles.hpp"

namespace fano::detail::hanoi {
namespace {

using Kind = Place::Kind;

constexpr std::size_t held_bytes = 1 << 20;
// More bytes than the record of any move takes.
constexpr std::size_t longest_move = 40;
constexpr std::size_t moves_a_visit = 512;

// The first byte of a record tells its kind. An odd byte is a whole move: bit 1 says whether the
// pegs are letters, and the source and the target have three bits each. A 0 starts any other move.
// These two start the other records.
constexpr std::uint8_t contents_mark = 2;
constexpr std::uint8_t prose_mark = 4;

[[noreturn]] void cannot_keep() {
  throw Error(Error::Cause::write, "cannot keep a long list in a temporary file: " +
                                       std::generic_category().message(errno));
}

bool is_move(std::uint8_t first) { return first % 2 == 1 || first == 0; }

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
  // The distance in lines, and a last bit for whether the move names the discs below.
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

// Widens the range of the discs, or of the labels that may be discs.
inline void MoveSpool::note_disc(Place disc) {
  if (disc.kind == Kind::none || disc.value == Place::last) {
    has_unnamed_discs_ = true;
    return;
  }
  Range& range = disc.kind == Kind::disc ? discs_ : labels_;
  if (disc.kind != Kind::disc && range.least <= range.greatest && disc.value <= range.greatest)
    labels_increase_ = false;
  range = {std::min(range.least, disc.value), std::max(range.greatest, disc.value)};
}

void MoveSpool::make_room(std::size_t bytes) {
  if (used_ >= held_bytes) {
    if (!file_) file_.reset(std::tmpfile());
    if (!file_ || std::fseek(file_.get(), 0, SEEK_END) != 0 ||
        std::fwrite(bytes_.data(), used_, 1, file_.get()) != 1)
      cannot_keep();
    spilled_sizes_.push_back(std::exchange(used_, 0));
  }
  bytes_.resize(std::max(bytes_.size(), 2 * used_ + bytes));
}

inline std::uint8_t* MoveSpool::room_for(std::size_t bytes) {
  if (used_ + bytes > bytes_.size()) make_room(bytes);
  return &bytes_[used_];
}

void MoveSpool::add(const WrittenMove& move) {
  const bool has_below = move.to_below.kind != Kind::none;
  std::uint8_t* out = room_for(longest_move);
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
  note_disc(move.disc);
  has_peg_[slot_of(move.from)] = has_peg_[slot_of(move.to)] = true;
  if (has_below) {
    for (const Place place : {move.from_below, move.to_below}) {
      put(out, place);
      has_peg_[slot_of(place)] = true;
      if (place.kind == Kind::disc) note_disc(place);
    }
  }
  used_ = out - bytes_.data();
  if (size_++ == 0) first_line_ = move.line;
  lines_ += std::exchange(last_line_, move.line) != move.line ? 1 : 0;
}

void MoveSpool::add(const PegContents& contents) {
  std::size_t most_bytes = longest_move;
  for (const PegContents::Pile& pile : contents.piles) most_bytes += 5 * (pile.discs.size() + 2);
  std::uint8_t* out = room_for(most_bytes);
  *out++ = contents_mark;
  put(out, contents.line - last_line_);
  put(out, contents.piles.size());
  for (const PegContents::Pile& pile : contents.piles) {
    put(out, pile.peg);
    if (pile.peg.kind == Kind::peg_number) has_peg_[slot_of(pile.peg)] = true;
    put(out, pile.discs.size());
    for (const std::uint32_t disc : pile.discs) {
      put(out, disc);
      note_disc({Kind::disc, disc});
    }
  }
  used_ = out - bytes_.data();
  lines_ += std::exchange(last_line_, contents.line) != contents.line ? 1 : 0;
}

void MoveSpool::add_prose(std::uint64_t line, std::string_view text) {
  std::uint8_t* out = room_for(longest_move + text.size());
  *out++ = prose_mark;
  put(out, line);
  put(out, text.size());
  used_ = std::ranges::copy(text, out).out - bytes_.data();
}

std::pair<std::uint32_t, std::uint32_t> MoveSpool::disc_range() const {
  if (labels_increase_) return {discs_.least, discs_.greatest};
  return {std::min(discs_.least, labels_.least), std::max(discs_.greatest, labels_.greatest)};
}

void MoveSpool::for_each(const Visitor& visitor) const {
  std::vector<WrittenMove> moves(moves_a_visit);
  PegContents contents;
  std::uint64_t line = 0;
  const auto visit_chunk = [&](const std::uint8_t* in, std::size_t size) {
    for (const std::uint8_t* const end = in + size; in < end;) {
      std::size_t count = 0;
      const bool labels_are_discs = !labels_increase_;
      WrittenMove* const batch = moves.data();
      for (; count < moves_a_visit && in < end && is_move(*in); ++count)
        get_move(in, line, labels_are_discs, batch[count]);
      if (count > 0) {
        if (!visitor.moves({moves.data(), count})) return false;
      } else if (*in == contents_mark) {
        get_contents(in, line, contents);
        if (visitor.contents) visitor.contents(contents);
      } else {
        const std::uint64_t its_line = get(++in);
        const std::size_t length = get(in);
        if (visitor.prose) visitor.prose(its_line, {reinterpret_cast<const char*>(in), length});
        in += length;
      }
    }
    return true;
  };

  std::vector<std::uint8_t> chunk;
  if (file_ && std::fseek(file_.get(), 0, SEEK_SET) != 0) cannot_keep();
  for (const std::size_t size : spilled_sizes_) {
    chunk.resize(size);
    if (std::fread(chunk.data(), size, 1, file_.get()) != 1) cannot_keep();
    if (!visit_chunk(chunk.data(), size)) return;
  }
  visit_chunk(bytes_.data(), used_);
}

}  // namespace fano::detail::hanoi
