// The text is read in chunks of whole records. Several threads parse the chunks' numbers while one
// hands the records on.
//
// A number is read without a loop over its digits: eight bytes are loaded, the first that is no
// digit gives the length, and three multiplications join the digits in twos, fours and eights.
#include "fano/formats/tables/detail/records.hpp"

#include <array>
#include <bit>

#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"

namespace fano::detail::tables {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t chunk_bytes = 1 << 18;
// A quote that is not closed within so many bytes is part of a name, as in 7" single.
constexpr std::size_t longest_quoted_cell = 1000;

constexpr std::uint64_t in_each_byte(std::uint8_t value) { return value * 0x0101010101010101ULL; }

using Separators = std::array<bool, 256>;

// Parses the numbers of one line into `out`, and returns their end, with `text` moved to the line
// break. Returns null if the line has anything else, an empty cell, or a number that has eight
// digits or a zero before it.
Point* read_numbers(const char*& text, const Separators& is_separator, Point* out) {
  const char* at = text;
  while (true) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, at, sizeof bytes);
    // Each digit becomes its value, from 0 to 9, and any other byte something larger. Adding 0x76
    // sets the high bit of a byte from 10 on. Its carry can only spoil the bytes after one that is
    // no digit, which are not used.
    bytes ^= in_each_byte('0');
    const std::uint64_t no_digit = ((bytes + in_each_byte(0x76)) | bytes) & in_each_byte(0x80);
    // Eight bits for each digit before the first other byte.
    const auto bits = static_cast<unsigned>(std::countr_zero(no_digit)) & ~7U;
    if (bits == 64 || ((bytes & 0xff) == 0 && bits > 8)) [[unlikely]]
      return nullptr;
    if (bits > 0) [[likely]] {
      // The shift drops the other bytes, and leaves zeros before the digits. Each product then adds
      // 10, 100 or 10000 times one part to its neighbour.
      std::uint64_t value = bytes << (64 - bits);
      value = (value * (1 + (10 << 8)) >> 8) & 0x00ff00ff00ff00ff;
      value = (value * (1 + (100 << 16)) >> 16) & 0x0000ffff0000ffff;
      *out++ = static_cast<Point>(value * (1 + (10000ULL << 32)) >> 32);
      at += bits / 8;
    } else if (*at != ' ') {
      break;
    }
    if (!is_separator[static_cast<unsigned char>(*at)]) [[unlikely]]
      break;
    ++at;
  }
  while (*at == '\r' || *at == ' ') ++at;
  if (*at != '\n') return nullptr;
  text = at;
  return out;
}

// The length of the record that starts `text`, by RFC 4180. A quote opens a cell only at its start,
// and only if another closes it at a cell's end.
std::size_t record_length(std::string_view text) {
  const auto borders_cell = [&](std::size_t at) {
    return at >= text.size() || text::is_one_of(text[at], ",;\t\r\n");
  };
  std::size_t at = 0;
  for (; at < text.size() && text[at] != '\n'; ++at) {
    if (text[at] != '"' || (at > 0 && !borders_cell(at - 1) && text[at - 1] != ' ')) continue;
    const std::string_view near = text.substr(0, at + longest_quoted_cell);
    std::size_t close = near.find('"', at + 1);
    while (close != text::npos && near.substr(close).starts_with("\"\""))
      close = near.find('"', close + 2);
    if (close != text::npos && (borders_cell(close + 1) || text[close + 1] == ' ') &&
        (close == at + 1 || !borders_cell(close - 1) || borders_cell(close + 1)))
      at = close;
  }
  return at;
}

// The length of the whole records that start `text`, whose inner line breaks are replaced. Unless
// the text is the last of its file, the end of a quoted cell may still be to come.
std::size_t join_records(std::span<char> text, bool is_last) {
  const std::string_view view(text.data(), text.size());
  if (view.find('"') == text::npos) return is_last ? text.size() : view.rfind('\n') + 1;
  std::size_t done = 0;
  while (done < text.size()) {
    const std::size_t end = done + record_length(view.substr(done));
    if (!is_last && end + longest_quoted_cell >= text.size()) return done;
    std::ranges::replace(text.subspan(done, end - done), '\n', break_in_cell);
    done = end + 1;
  }
  return text.size();
}

struct Chunk {
  Buffer<char> text;
  Buffer<Point> numbers;
  std::vector<Record> records;

  // `unfinished` has the start of a record that the chunk before could not hold, and gets the next.
  bool fetch(text::Input& input, std::string& unfinished) {
    text.resize(0);
    text.append(unfinished);
    for (std::size_t whole = 0; whole == 0;) {
      const std::size_t had = text.size();
      if (had > limits::line_bytes) {
        input.fail(
            0, Message("a line is longer than the limit of {most} MiB", limits::line_bytes >> 20),
            Error::Cause::limit);
      }
      const std::size_t wanted =
          std::max(had, std::min<std::size_t>(chunk_bytes, input.size().value_or(chunk_bytes) + 1));
      text.resize(had + wanted);
      text.resize(had + input.read({text.data() + had, wanted}));
      const bool is_last = text.size() < had + wanted;
      whole = join_records(text, is_last);
      if (whole == 0 && !is_last) continue;
      unfinished.assign(text.data() + whole, text.end());
      text.resize(whole);
      break;
    }
    return text.size() > 0;
  }

  void parse(std::string_view separators) {
    Separators is_separator{};
    for (const char letter : separators) is_separator[static_cast<unsigned char>(letter)] = true;
    const std::size_t size = text.size();
    text.append(std::string_view("\n\n\n\n\n\n\n\n\n"));  // This lets a load run past the end.
    numbers.resize(separators.empty() ? 0 : size / 2 + 1);
    records.clear();
    Point* next = numbers.data();
    const char* const last = text.data() + size;
    for (const char* at = text.data(); at < last; ++at) {
      const char* const start = at;
      Point* end = separators.empty() ? nullptr : read_numbers(at, is_separator, next);
      if (end == nullptr) {
        at = static_cast<const char*>(std::memchr(at, '\n', text.end() - at));
        end = next;
      }
      records.push_back({0, {start, at}, {next, end}, at == last});
      next = end;
    }
  }
};

}  // namespace

std::string take_record(std::string_view& text, std::uint64_t& line) {
  std::string record(text.substr(0, record_length(text)));
  text.remove_prefix(std::min(text.size(), record.size() + 1));
  line += 1 + std::ranges::count(record, '\n');
  std::ranges::replace(record, '\n', break_in_cell);
  return record;
}

void for_each_record(text::Input& text, std::string_view separators, const Execution& execution,
                     const std::function<void(const Record&)>& visit) {
  // One thread at a time reads, and one visits, so more than a few would only wait.
  constexpr unsigned most_workers = 4;
  const std::optional<std::uint64_t> size = text.size();
  const bool is_small = size.value_or(4 * chunk_bytes) < 4 * chunk_bytes;
  Pipeline pipeline{.workers = is_small || separators.empty()
                                   ? 1
                                   : std::min(thread_count(execution), most_workers)};
  std::vector<Chunk> chunks(pipeline.slots());
  std::string unfinished;
  std::uint64_t line = 1;
  std::uint64_t bytes = 0;
  pipeline.fetch = [&](unsigned slot) { return chunks[slot].fetch(text, unfinished); };
  pipeline.work = [&](unsigned slot, unsigned) { chunks[slot].parse(separators); };
  pipeline.finish = [&](unsigned slot) {
    for (Record& record : chunks[slot].records) {
      record.line = line++;
      if (record.numbers.empty() && record.text.find(break_in_cell) != text::npos)
        line += std::ranges::count(record.text, break_in_cell);
      visit(record);
    }
    bytes += chunks[slot].text.size();
    if (size)
      report_progress(execution, "reading",
                      static_cast<double>(bytes) / static_cast<double>(*size));
  };
  pipeline.run(execution);
}

}  // namespace fano::detail::tables
