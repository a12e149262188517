// The glasses that a clause of a plan has listed so far, and which glass a word means. A plan may
// have thousands, so nothing here goes through them all.
#pragma once

#include <map>
#include <set>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/puzzles/puzzles.hpp"

namespace fano::detail::hourglass {

class GlassList {
 public:
  /// Makes the next glass known.
  void introduce(const std::string& name, const Fraction& size) {
    const auto glass = static_cast<std::uint32_t>(peers_.size());
    by_name_.emplace(lower_case(name), glass);
    peers_.push_back(&unlisted_by_size_[size]);
    peers_.back()->insert(glass);
  }

  [[nodiscard]] std::optional<std::uint32_t> named(const std::string& word) const {
    const auto found = by_name_.find(lower_case(word));
    return found == by_name_.end() ? std::nullopt : std::optional(found->second);
  }

  /// The first glass of that size which is not listed yet, or else the one of that name.
  [[nodiscard]] std::optional<std::uint32_t> meant_by(const std::string& word) const {
    const std::optional<Fraction> size = as_fraction(word);
    const auto found = size ? unlisted_by_size_.find(*size) : unlisted_by_size_.end();
    if (found == unlisted_by_size_.end() || found->second.empty()) return named(word);
    return *found->second.begin();
  }

  [[nodiscard]] const Glasses& glasses() const { return listed_; }
  [[nodiscard]] bool empty() const { return listed_.empty(); }

  void add(std::uint32_t glass) {
    listed_.push_back(glass);
    was_unlisted_.push_back(peers_[glass]->erase(glass) > 0);
  }

  std::uint32_t take_last() {
    const std::uint32_t glass = listed_.back();
    if (was_unlisted_.back()) peers_[glass]->insert(glass);
    listed_.pop_back();
    was_unlisted_.pop_back();
    return glass;
  }

  void clear() {
    while (!empty()) take_last();
  }

 private:
  std::map<std::string, std::uint32_t> by_name_;
  std::map<Fraction, std::set<std::uint32_t>> unlisted_by_size_;
  // For each glass, the unlisted ones of its size.
  std::vector<std::set<std::uint32_t>*> peers_;
  Glasses listed_;
  std::vector<bool> was_unlisted_;
};

}  // namespace fano::detail::hourglass
