#include "fano/core/incidence_matrix.hpp"

#include <algorithm>

#include "fano/core/memory/memory.hpp"

namespace fano {

template <typename Scalar>
IncidenceMatrix<Scalar> incidence_matrix(const BlockSource& source) {
  detail::require_memory(source.incidence_count() * (sizeof(Scalar) + sizeof(std::int64_t)),
                         "the incidence matrix");
  IncidenceMatrix<Scalar> matrix(static_cast<Eigen::Index>(source.point_count()),
                                 static_cast<Eigen::Index>(source.block_count()));
  matrix.reserve(static_cast<Eigen::Index>(source.incidence_count()));
  for (Eigen::Index column = 0; column < matrix.cols(); ++column) {
    std::vector<Point> block = source.block(column);
    if (!std::ranges::is_sorted(block)) std::ranges::sort(block);
    matrix.startVec(column);
    // Eigen wants each column's rows in increasing order, once each. A run of equal points is one
    // entry.
    for (auto run = block.begin(); run != block.end();) {
      const auto next = std::find_if(run, block.end(), [&](Point point) { return point != *run; });
      matrix.insertBack(*run, column) = static_cast<Scalar>(next - run);
      run = next;
    }
  }
  matrix.finalize();
  return matrix;
}

template IncidenceMatrix<int> incidence_matrix<int>(const BlockSource&);
template IncidenceMatrix<std::int64_t> incidence_matrix<std::int64_t>(const BlockSource&);
template IncidenceMatrix<double> incidence_matrix<double>(const BlockSource&);

}  // namespace fano
