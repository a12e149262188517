// An exploration on disk; docs/planes.md has the layout. No file is changed but by the process that
// made it, so any number of them share the folder. A plane's file is written after its record and
// before any step's that names it, so a kill loses only the work in hand.
#pragma once

#include <map>
#include <mutex>
#include <set>

#include "fano/formats/files/files.hpp"
#include "fano/jobs/json/json.hpp"
#include "fano/jobs/searching/searching.hpp"

namespace fano::detail::exploring {

/// The certificates of the planes that a step leads to, each with a detail.
using Reached = std::map<std::string, std::string>;

/// What the logs say. Planes are known by their certificates.
struct ExplorationLog {
  struct Plane {
    ExploredPlane facts;
    std::map<PlaneStep, Reached> steps;
  };

  std::map<std::string, Plane> planes;
  /// The starting planes, each with the file or construction that it came from.
  std::map<std::string, std::string> starts;
  /// The orders whose constructions and translation planes have been added as starting planes, each
  /// with a note on how far the enumeration got.
  std::map<std::uint64_t, std::string> orders;
  /// The orders for which that was asked, whether or not it was finished.
  std::set<std::uint64_t> wanted_orders;
};

/// Any thread may call its functions. They throw Error. Nothing is made until there is something
/// to keep.
class ExplorationFolder {
 public:
  explicit ExplorationFolder(std::string path);

  [[nodiscard]] std::string file_of(const std::string& certificate) const {
    return path_ + "/planes/" + searching::file_for(certificate);
  }
  /// Reads all the logs afresh, including those of other processes.
  [[nodiscard]] ExplorationLog read_log() const;
  [[nodiscard]] bool has(const std::string& certificate) const {
    return files::is_there(file_of(certificate));
  }
  /// The certificates of all planes that have a file, in order.
  [[nodiscard]] std::vector<std::string> stored() const;
  [[nodiscard]] searching::Canonical plane(const std::string& certificate,
                                           const Execution& execution) const;

  /// Writes the table as text, CSV and HTML, and a plan for `batch` unless there is one.
  void write_reports(const Exploration& exploration) const;
  void add_start(const searching::Canonical& plane, const std::string& source,
                 const Execution& execution);
  void want_order(std::uint64_t order);
  void add_order(std::uint64_t order, const std::string& note);
  /// Stores the planes that it leads to, and then the step.
  Reached take_step(const searching::Canonical& plane, PlaneStep step, const Execution& execution);
  /// Logs the facts about a plane. It is called from outside only if that record was lost.
  void describe(const searching::Canonical& plane, const Execution& execution);

 private:
  void make() const;
  void write(const std::string& name, const std::string& text) const;
  void keep(const searching::Canonical& plane, const Execution& execution);
  void append(const Json& record);

  std::string path_;
  std::mutex mutex_;
  files::Descriptor log_;
  std::string log_path_;
};

}  // namespace fano::detail::exploring
