// A design's incidence matrix as a sparse matrix of Eigen's, for callers who want to do linear
// algebra with it. It has a header of its own so that only they need to include Eigen.
#pragma once

#include <Eigen/SparseCore>

#include <cstdint>

#include "fano/core/blocks.hpp"

namespace fano {

template <typename Scalar = int>
using IncidenceMatrix = Eigen::SparseMatrix<Scalar, Eigen::ColMajor, std::int64_t>;

/// A row for each point and a column for each block; an entry counts how often the block lists the
/// point. Scalar is int, std::int64_t or double. Linear time where the blocks are sorted. Throws
/// Error if memory cannot hold the matrix.
template <typename Scalar = int>
[[nodiscard]] IncidenceMatrix<Scalar> incidence_matrix(const BlockSource& source);

}  // namespace fano
