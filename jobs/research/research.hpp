// The verbs that need a design's group: analyze, isomorphic and classify, on values alone. Their
// public functions are in the headers of jobs/; this is what the wrappers on paths also need.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "fano/core/error.hpp"
#include "fano/jobs/analyze.hpp"
#include "fano/jobs/classify.hpp"
#include "fano/verifiers/symmetry/symmetry.hpp"

namespace fano::detail {

/// Throws Error for a part that is unknown, or a prime that is none.
void check_options(const AnalyzeOptions& options);

/// One of many designs, or why the rest of a file could not be read.
struct Item {
  std::string file;
  /// Its place in the file, from 1.
  std::uint64_t index = 0;
  bool is_one_of_several = false;
  const LabelledDesign* design = nullptr;
  std::optional<Error> failure{};
};

/// Sorts designs into classes as they come, and keeps only a canonical form of each class.
class Classifier {
 public:
  explicit Classifier(bool up_to_duality) : result_{.up_to_duality = up_to_duality} {}

  /// Works on them in parallel, and returns those that are the first of a class.
  std::vector<const LabelledDesign*> add(std::span<Item> items, const Execution& execution);
  [[nodiscard]] ClassifyResult finish() { return std::move(result_); }

 private:
  bool take(const Item& item, symmetry::CanonicalForm form);
  void leave_out(ClassMember member, const Item& item);

  ClassifyResult result_;
  std::unordered_set<std::string> noted_;
  std::unordered_map<std::string, std::size_t> places_;
  std::vector<symmetry::CanonicalForm> forms_;
};

}  // namespace fano::detail
