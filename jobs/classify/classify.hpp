// The verb classify. Designs are in one class if their canonical forms are equal. A form is looked
// up by its hash, the certificate, and then compared in full, so a collision cannot join two
// classes.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "fano/jobs/classify.hpp"
#include "fano/jobs/inputs/inputs.hpp"
#include "fano/verifiers/symmetry/symmetry.hpp"

namespace fano::detail::classifying {

/// Sorts designs into classes as they come, and keeps only a canonical form of each class.
class Classifier {
 public:
  explicit Classifier(bool up_to_duality) : result_{.up_to_duality = up_to_duality} {}

  /// Works on them in parallel, and returns those that are the first of a class.
  std::vector<SharedDesign> add(std::span<inputs::Item> items, const Execution& execution);
  [[nodiscard]] ClassifyResult finish() { return std::move(result_); }

 private:
  bool take(const inputs::Item& item, symmetry::CanonicalForm form);
  void leave_out(ClassMember member, const inputs::Item& item);

  ClassifyResult result_;
  std::unordered_set<std::string> noted_;
  std::unordered_map<std::string, std::size_t> places_;
  std::vector<symmetry::CanonicalForm> forms_;
};

}  // namespace fano::detail::classifying
