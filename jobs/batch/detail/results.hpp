// The results in a run's folder: lines of JSON, in a file for each process.
#pragma once

#include "fano/formats/files/files.hpp"
#include "fano/jobs/batch/detail/sources.hpp"

namespace fano::detail::batch {

/// A column of a report, with the paths in a record's JSON at which its value may be. The value
/// that comes first in the record counts.
struct Column {
  std::string_view name;
  std::array<std::string_view, 3> paths;
};
inline constexpr std::array columns{
    Column{"kind", {"results.verify.kind", "results.analyze.kind"}},
    Column{"order", {"results.verify.order", "results.analyze.order", "results.generate.order"}},
    Column{"points",
           {"results.verify.points", "results.analyze.points", "results.generate.points"}},
    Column{"blocks",
           {"results.verify.blocks", "results.analyze.blocks", "results.generate.blocks"}},
    Column{"cards", {"results.generate.cards"}},
    Column{"symbols", {"results.generate.symbols"}},
    Column{"per_card", {"results.generate.per_card"}},
    Column{"proved_largest", {"results.generate.proved_largest"}},
    Column{"rows", {"results.verify.rows", "results.analyze.rows", "results.classify.rows"}},
    Column{"automorphisms", {"results.analyze.automorphisms", "results.classify.automorphisms"}},
    Column{"p_rank", {"results.analyze.p_rank"}},
    Column{"self_dual", {"results.analyze.self_dual"}},
    Column{"desarguesian", {"results.analyze.desarguesian"}},
    Column{"name", {"results.analyze.name"}},
    Column{"certificate", {"results.classify.certificate"}},
    Column{"blocks_certificate", {"results.classify.blocks_certificate"}},
    Column{"compared", {"results.classify.compared"}},
    Column{"up_to_duality", {"results.classify.up_to_duality"}},
    Column{"unique", {"results.complete.unique"}},
    Column{"lower", {"results.hanoi.lower"}},
    Column{"upper", {"results.hanoi.upper"}},
    Column{"proved", {"results.hanoi.proved"}},
    Column{"measurable", {"results.hourglass.measurable"}},
    Column{"waits", {"results.hourglass.waits"}},
    Column{"total_time", {"results.hourglass.total_time"}},
    Column{"size", {"size"}},
    Column{"seconds", {"seconds"}},
};

inline constexpr std::array statuses{"ok", "no", "undecided", "limit", "error", "pending"};

struct Record {
  std::string status = "pending";
  std::string summary{};
  bool has_crashed = false;
  /// For the status "limit": the limits under which the item ran.
  Limits limits{};
  /// If it lacked memory: what its process was allowed, in MB.
  std::optional<std::uint64_t> memory_allowed{};
  /// The files that it wrote, within the folder, and their hashes.
  std::vector<std::pair<std::string, std::string>> exports{};
  /// These are kept only for a report.
  std::string line{};
  std::vector<std::string> values{};

  /// Whether the item should run: it has no record, it crashed, or it hit a limit and now has more
  /// time or memory.
  [[nodiscard]] bool is_due(const Limits& now) const;
};

class Results {
 public:
  /// Lines that are torn are passed over. Throws Error for those of a later format.
  Results(const std::string& folder, bool is_for_report);

  /// The best of the item's records, which is pending if it has none.
  [[nodiscard]] const Record& of(const ItemSource& source, std::uint64_t index) const;

 private:
  void take(std::string_view line, bool is_for_report, const std::string& file);

  std::unordered_map<std::string, Record> records_;
};

/// Appends to a file of its own. Throws Error if that fails.
class ResultWriter {
 public:
  explicit ResultWriter(std::string folder) : folder_(std::move(folder)) {}

  void add(std::string_view line) { (pending_ += line) += '\n'; }
  /// What was added survives a kill after this, and within a few seconds a power cut too.
  void flush(bool is_last = false);

 private:
  std::string folder_, path_, pending_;
  files::Descriptor file_;
  std::chrono::steady_clock::time_point synced_ = std::chrono::steady_clock::now();
};

}  // namespace fano::detail::batch
