// Reads and appends the records of results.
//
// Records are never changed or removed, so an item may have several, from runs with different
// limits. They are matched to items by id, settings and input hash, so a record of an older plan or
// file is simply not found. Of an item's records the one with the most merit counts, in whichever
// file it is.
#include "fano/jobs/batch/detail/results.hpp"

#include <fmt/format.h>

#include <tuple>

#include "fano/core/platform/platform.hpp"
#include "fano/jobs/batch/detail/folder.hpp"

namespace fano::detail::batch {
namespace {

std::string record_key(std::string_view id, std::string_view settings,
                       std::string_view input_hash) {
  return fmt::format("{} {} {}", settings, input_hash, id);
}

std::uint64_t room_of(const Limits& limits) {
  return limits.megabytes == 0 ? ~std::uint64_t{0} : limits.megabytes;
}

void set_field(Record& record, std::string_view key, const std::string& value) {
  if (key == "status") record.status = value;
  if (key == "summary") record.summary = value;
  if (key == "crashed") record.has_crashed = value == "true";
  if (key == "time_limit") record.limits.seconds = std::atof(value.c_str());
  if (key == "memory_limit") record.limits.megabytes = text::as_number(value).value_or(0);
  if (key == "memory_allowed") record.memory_allowed = text::as_number(value);
  if (key.starts_with("exports."))
    record.exports.emplace_back(key.substr(key.find('.') + 1), value);
}

// An answer beats an error, which beats a limit, which beats a crash. Of two records that hit a
// limit, the one that was given more is better.
auto merit_of(const Record& record) {
  const int rank = record.status == "pending" ? 0
                   : record.has_crashed       ? 1
                   : record.status == "limit" ? 2
                   : record.status == "error" ? 3
                                              : 4;
  return std::tuple(rank, record.limits.seconds, room_of(record.limits), record.memory_allowed);
}

}  // namespace

bool Record::is_due(const Limits& now) const {
  if (status != "limit") return status == "pending" || has_crashed;
  static const std::uint64_t allowed_now = allowed_memory() / 1'000'000;
  return now.seconds > limits.seconds || room_of(now) > room_of(limits) ||
         (memory_allowed && *memory_allowed < std::min(allowed_now, room_of(now)));
}

Results::Results(const std::string& folder, bool is_for_report) {
  for (const std::string& file : files::files_in(folder + "/results", ".jsonl"))
    files::for_each_line(file, [&](const std::string& line) { take(line, is_for_report, file); });
}

void Results::take(std::string_view line, bool is_for_report, const std::string& file) {
  static const auto column_at = [] {
    std::unordered_map<std::string_view, std::size_t> places;
    for (std::size_t i = 0; i < columns.size(); ++i) {
      for (const std::string_view path : columns.at(i).paths) places[path] = i;
    }
    return places;
  }();
  Record record;
  if (is_for_report)
    record = {.line = std::string(text::trimmed(line)),
              .values = std::vector<std::string>(columns.size())};
  std::string id, settings, input_hash;
  const FieldVisit take_field = [&](std::string_view key, std::string& value) {
    if (key == "item") id = value;
    if (key == "settings") settings = value;
    if (key == "input_hash") input_hash = value;
    set_field(record, key, value);
    if (const auto found = is_for_report ? column_at.find(key) : column_at.end();
        found != column_at.end() && record.values[found->second].empty())
      record.values[found->second] = std::move(value);
  };
  if (!visit_json(line, take_field, file) || std::ranges::count(statuses, record.status) == 0)
    return;
  Record& best = records_[record_key(id, settings, input_hash)];
  if (merit_of(record) > merit_of(best)) best = std::move(record);
}

const Record& Results::of(const ItemSource& source, std::uint64_t index) const {
  static const Record pending;
  const auto found =
      records_.find(record_key(source.id_of(index, true), source.settings, source.input_hash));
  return found == records_.end() ? pending : found->second;
}

void ResultWriter::flush(bool is_last) {
  if (!pending_.empty() && file_.get() < 0)
    file_ = files::create_in(folder_ + "/results", ".jsonl", path_);
  if (file_.get() < 0) return;
  if (!file_.write_all(pending_)) files::cannot_write(path_);
  pending_.clear();
  // A power cut loses the results since the last sync, which are then worked out again.
  constexpr std::chrono::seconds time_between_syncs{5};
  const auto now = std::chrono::steady_clock::now();
  if (!is_last && now - synced_ < time_between_syncs) return;
  synced_ = now;
  if (!sync_contents(file_.get())) files::cannot_write(path_);
}

}  // namespace fano::detail::batch
