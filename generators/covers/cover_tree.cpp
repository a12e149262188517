// A node takes the row that has fewest ways to go on. Its branch i takes the row's column i once
// more, and the row's earlier columns never again, so each solution has one path.
#include <algorithm>

#include "fano/core/memory/memory.hpp"
#include "fano/generators/covers/covers.hpp"

namespace fano::detail::covers {
namespace {

class CoverTree final : public SearchTree {
 public:
  CoverTree(const Equations& equations, std::uint64_t seed)
      : equations_(&equations), nodes_(1), supply_(equations.wanted().size()) {
    nodes_[0].needs = equations.wanted();
    for (std::uint32_t column = 0; column < equations.columns(); ++column) {
      Candidate& candidate =
          nodes_[0].candidates.emplace_back(Candidate{0, column, equations.most(column)});
      for (const auto [row, value] : equations[column]) candidate.rows |= bit_of(row);
    }
    if (seed != 0) Random(seed).shuffle(nodes_[0].candidates);
  }

  std::size_t open(std::size_t depth, std::size_t branch, Effort& effort) override {
    if (depth == nodes_.size()) nodes_.emplace_back();
    Node& node = nodes_[depth];
    if (depth > 0) descend(nodes_[depth - 1], branch, node, effort);
    node.branches.clear();
    std::ranges::fill(supply_, Supply{});
    for (const Candidate& candidate : node.candidates) {
      for (const auto [row, value] : (*equations_)[candidate.column]) {
        ++supply_[row].columns;
        supply_[row].amount += std::uint64_t{value} * candidate.left;
      }
    }
    effort.spend(supply_.size() + 8 * node.candidates.size());
    if (const auto row = scarcest_row(node)) list_branches(node, *row);
    return node.branches.size();
  }

  [[nodiscard]] std::optional<Solution> solution(std::size_t depth) const override {
    if (std::ranges::any_of(nodes_[depth].needs, [](std::uint32_t need) { return need > 0; }))
      return std::nullopt;
    Solution columns;
    for (const Node& node : std::span(nodes_).subspan(1, depth)) columns.push_back(node.column);
    std::ranges::sort(columns);
    return columns;
  }

 private:
  struct Candidate {
    /// Those of the first 64 that it has.
    std::uint64_t rows;
    std::uint32_t column, left;
  };
  struct Node {
    std::uint32_t column = 0;
    std::vector<std::uint32_t> needs;
    std::vector<Candidate> candidates;
    /// Places among the candidates, in increasing order.
    std::vector<std::uint32_t> branches;
  };
  struct Supply {
    std::uint64_t columns = 0, amount = 0;
  };

  static std::uint64_t bit_of(std::uint32_t row) { return row < 64 ? std::uint64_t{1} << row : 0; }

  void descend(const Node& parent, std::size_t branch, Node& node, Effort& effort) const {
    node.column = parent.candidates[parent.branches[branch]].column;
    node.needs = parent.needs;
    std::uint64_t filled = 0;
    for (const auto [row, value] : (*equations_)[node.column]) {
      node.needs[row] -= value;
      if (node.needs[row] == 0) filled |= bit_of(row);
    }
    const auto fits = [needs = node.needs.data()](Equations::Term term) {
      return term.value <= needs[term.row];
    };
    node.candidates.clear();
    std::size_t passed = 0;
    for (std::size_t place = 0; place < parent.candidates.size(); ++place) {
      Candidate candidate = parent.candidates[place];
      if (passed <= branch && parent.branches[passed] == place &&
          (passed++ < branch || --candidate.left == 0))
        continue;
      if ((candidate.rows & filled) == 0 &&
          std::ranges::all_of((*equations_)[candidate.column], fits))
        node.candidates.push_back(candidate);
    }
    effort.spend(2 * parent.candidates.size());
  }

  // Nothing if all rows are covered, or one cannot be.
  [[nodiscard]] std::optional<std::uint32_t> scarcest_row(const Node& node) const {
    std::optional<std::uint32_t> best;
    double fewest = 0;
    for (std::uint32_t row = 0; row < supply_.size(); ++row) {
      const auto [columns, amount] = supply_[row];
      if (node.needs[row] == 0) continue;
      if (amount < node.needs[row]) return std::nullopt;
      const double ways = static_cast<double>(columns) *
                          static_cast<double>(amount + 1 - node.needs[row]) /
                          static_cast<double>(amount);
      if (best && ways >= fewest) continue;
      best = row;
      fewest = ways;
    }
    return best;
  }

  void list_branches(Node& node, std::uint32_t row) const {
    std::uint64_t amount = supply_[row].amount;
    for (std::uint32_t place = 0; amount >= node.needs[row]; ++place) {
      const Candidate& candidate = node.candidates[place];
      if ((candidate.rows & bit_of(row)) != bit_of(row)) continue;
      const auto terms = (*equations_)[candidate.column];
      const auto term = std::ranges::find(terms, row, &Equations::Term::row);
      if (term == terms.end()) continue;
      node.branches.push_back(place);
      amount -= std::uint64_t{term->value} * candidate.left;
    }
  }

  const Equations* equations_;
  std::vector<Node> nodes_;
  std::vector<Supply> supply_;
};

}  // namespace

bool Equations::add(std::span<const Term> column) {
  std::uint32_t most = is_simple_ ? 1 : ~std::uint32_t{0};
  for (const auto [row, value] : column) most = std::min(most, wanted_[row] / value);
  if (most == 0) return false;
  // The trees need about as much again.
  if (terms_.size() + column.size() > terms_.capacity())
    require_memory(2 * sizeof(Term) * terms_.size() + 256 * most_.size(),
                   "the equations of the search");
  terms_.insert(terms_.end(), column.begin(), column.end());
  starts_.push_back(terms_.size());
  most_.push_back(most);
  return true;
}

TreeMaker cover_tree(const Equations& equations, std::uint64_t seed) {
  return [&equations, seed] { return std::make_unique<CoverTree>(equations, seed); };
}

}  // namespace fano::detail::covers
