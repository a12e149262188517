#pragma once

#include "fano/core/threads/threads.hpp"
#include "fano/verifiers/symmetry/detail/plane_tables.hpp"

namespace fano::detail {

/// Colours the elements of a plane in ways that do not depend on their numbers. A colour is a hash
/// of how it arose.
class PlaneColouring {
 public:
  using Element = PlaneTables::Element;

  struct Node {
    std::vector<std::uint64_t> colours{};
    /// The class to choose the next element from; empty once all colours differ.
    std::vector<Element> cell{};
    /// A hash of the colours, whichever elements have them.
    std::uint64_t trace = 0;
  };

  PlaneColouring(const PlaneTables& plane, Effort& effort);

  /// With `marks_last_line`, that line has a colour of its own.
  [[nodiscard]] Node root(bool marks_last_line);
  /// With one element singled out.
  [[nodiscard]] Node child(const Node& parent, Element chosen);

 private:
  using Colours = std::vector<std::uint64_t>;

  std::size_t count_classes(const Colours& colours);
  void spread_by_weights(Colours& colours) const;
  void refine(Colours& colours);
  [[nodiscard]] std::vector<Element> best_cell(const Colours& colours) const;
  std::uint64_t probe(std::span<const Element> seeds, std::size_t closed);
  std::vector<std::uint64_t> probes(std::vector<Element> seeds, const std::vector<Element>& cell,
                                    bool in_pairs);
  bool split_by_probes(Node& node);
  Node settled(Colours colours);

  const PlaneTables* plane_;
  Effort* effort_;
  // From count_classes(): an open hash table of colours, and each element's slot in it.
  std::vector<std::uint64_t> keys_;
  std::vector<std::uint16_t> sizes_;
  std::vector<std::uint32_t> slots_;
  std::vector<std::uint16_t> found_at_;  // scratch for probe()
  std::size_t probe_size_ = 0;           // the elements that the last one reached
};

}  // namespace fano::detail
