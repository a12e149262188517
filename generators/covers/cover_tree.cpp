// Backtracking over the rows of a system of equations. It is Knuth's Algorithm X for exact cover,
// widened to rows that must be covered several times and columns that may be taken several times.
//
// A node knows what each row still needs, and which columns are still candidates. It picks the row
// that has the fewest ways to go on, and has a branch for each candidate in that row. Branch i
// takes the i-th of them once more, and forbids the earlier ones from then on. A solution can only
// lie under the first of these columns that it still uses, so it is found exactly once.
#include <algorithm>

#include "fano/core/memory/memory.hpp"
#include "fano/generators/covers/covers.hpp"

namespace fano::detail::covers {
namespace {

class CoverTree final : public SearchTree {
 public:
  CoverTree(const Equations& equations, std::uint64_t seed)
      : equations_(&equations), nodes_(1), capacity_(equations.wanted().size()) {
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
    std::ranges::fill(capacity_, RowCapacity{});
    for (const Candidate& candidate : node.candidates) {
      for (const auto [row, value] : (*equations_)[candidate.column]) {
        ++capacity_[row].columns;
        capacity_[row].amount += std::uint64_t{value} * candidate.left;
      }
    }
    effort.spend(capacity_.size() + 8 * node.candidates.size());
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
    /// A bit for each of the first 64 rows that the column has. It makes a quick first test.
    std::uint64_t rows;
    /// The column, and how many more times it may be taken.
    std::uint32_t column, left;
  };
  struct Node {
    /// The column that was taken to get here.
    std::uint32_t column = 0;
    std::vector<std::uint32_t> needs;
    std::vector<Candidate> candidates;
    /// The candidates to branch on, by their places, in increasing order.
    std::vector<std::uint32_t> branches;
  };
  /// How many candidates have a row, and the most that they could add to it together.
  struct RowCapacity {
    std::uint64_t columns = 0, amount = 0;
  };

  static std::uint64_t bit_of(std::uint32_t row) { return row < 64 ? std::uint64_t{1} << row : 0; }

  // Makes `node` the child of `parent`: takes the branch's column, and keeps the candidates that
  // still fit.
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
      if (passed <= branch && parent.branches[passed] == place) {
        // The columns of earlier branches are forbidden, and this branch's own is used once.
        const bool is_earlier_branch = passed < branch;
        ++passed;
        if (is_earlier_branch || --candidate.left == 0) continue;
      }
      if ((candidate.rows & filled) == 0 &&
          std::ranges::all_of((*equations_)[candidate.column], fits))
        node.candidates.push_back(candidate);
    }
    effort.spend(2 * parent.candidates.size());
  }

  // The row with the fewest branches. Returns nothing if all rows are covered, or if one cannot be.
  [[nodiscard]] std::optional<std::uint32_t> scarcest_row(const Node& node) const {
    std::optional<std::uint32_t> best;
    double fewest = 0;
    for (std::uint32_t row = 0; row < capacity_.size(); ++row) {
      const auto [columns, amount] = capacity_[row];
      if (node.needs[row] == 0) continue;
      if (amount < node.needs[row]) return std::nullopt;
      // An estimate of what list_branches() would give. It is exact if each candidate adds 1.
      const double ways = static_cast<double>(columns) *
                          static_cast<double>(amount + 1 - node.needs[row]) /
                          static_cast<double>(amount);
      if (best && ways >= fewest) continue;
      best = row;
      fewest = ways;
    }
    return best;
  }

  // Lists the row's candidates in order. It stops once the later ones could not cover the row by
  // themselves, since a branch forbids all the earlier ones.
  void list_branches(Node& node, std::uint32_t row) const {
    std::uint64_t amount = capacity_[row].amount;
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
  std::vector<RowCapacity> capacity_;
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
