#pragma once

#include "core/math/matrix.h"
#include "core/math/sparse_matrix.h"

namespace goeswith {

/// The leading right singular vectors of `matrix`, by randomized subspace iteration with a fixed random seed.
/// The result is columnCount x min(`componentCount`, columnCount). Its column i is scaled by
/// (s_i / s_0 + 0.001)^-`whitening`, where s_i is the i-th singular value, so `whitening` = 0 gives unit vectors.
Matrix computeTruncatedSvd(const Matrix& matrix, std::size_t componentCount, float whitening);
Matrix computeTruncatedSvd(const SparseMatrix& matrix, std::size_t columnCount, std::size_t componentCount,
                           float whitening);

} // namespace goeswith
