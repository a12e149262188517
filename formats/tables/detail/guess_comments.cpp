// Whether a line that starts with #, % or // is a comment, or a row whose first symbol starts so.

#include <fmt/core.h>

#include "fano/formats/tables/detail/sample.hpp"

namespace fano::detail {
namespace {

// The marked lines that are rows: "#red, ..." or "# $ %" among symbols that other lines have. A
// line that is a row once its mark is gone has been commented out.
std::set<std::uint64_t> marked_rows(std::span<const SampleRow> marked,
                                    std::span<const SampleRow> rows, Splitting splitting) {
  splitting.hash_is_text = true;
  const std::size_t width = usual_width(rows).value;
  std::set<std::string> known;
  for (const SampleRow& row : rows) {
    const Cells cells = split(row.text, splitting);
    if (cells.width() <= width) known.insert(cells.cells.begin(), cells.cells.end());
  }
  const auto is_known = [&](const std::string& cell) {
    return !cell.empty() && known.contains(cell);
  };
  std::set<std::uint64_t> places;
  bool any = false;
  for (const SampleRow& row : marked) {
    const Cells cells = split(row.text, splitting);
    if (share_of(cells.cells, is_known) < 0.5) continue;
    const std::string& first = cells.cells[0];
    const std::string unmarked(
        trimmed(first.substr(std::min(first.find_first_not_of("#%/"), first.size()))));
    if (is_known(unmarked) && !is_known(first)) continue;
    places.insert(row.place);
    // Among numbers, a cell of one word is a damaged number, such as a spreadsheet's #REF!.
    const bool is_damaged = !splitting.separators.empty() && first.size() > 1 &&
                            first.find(' ') == npos && !is_digits(unmarked);
    any = any || (cells.width() == width &&
                  (is_known(first) || is_damaged || !std::ranges::all_of(known, is_digits)));
  }
  return any ? places : std::set<std::uint64_t>();
}

}  // namespace

void drop_rows(std::vector<SampleRow>& rows, const std::function<bool(const SampleRow&)>& drops) {
  std::vector<SampleRow> kept;
  bool after_blank = false;
  for (SampleRow& row : rows) {
    after_blank = after_blank || row.after_blank;
    if (drops(row)) continue;
    row.after_blank = std::exchange(after_blank, false);
    kept.push_back(std::move(row));
  }
  rows = std::move(kept);
}

void settle_comments(const std::vector<SampleRow>& all, std::span<const SampleRow> marked,
                     Sample& sample, Layout& layout) {
  const std::set<std::uint64_t> rows = marked_rows(marked, sample.rows, layout.splitting);
  layout.splitting.hash_is_text |= !rows.empty();
  if (!layout.splitting.hash_is_text) {
    layout.guesses.push_back(
        fmt::format("lines that start with {} are comments", trimmed(marked[0].text)[0]));
    return;
  }
  for (const SampleRow& row : marked) {
    if (!rows.contains(row.place)) layout.skipped.emplace(row.place, SetAside::Reason::comment);
  }
  sample.rows = all;
  drop_rows(sample.rows, [&](const SampleRow& row) { return layout.skipped.contains(row.place); });
  for (SampleRow& row : sample.rows) row.cells = split(row.text, layout.splitting);
}

}  // namespace fano::detail
