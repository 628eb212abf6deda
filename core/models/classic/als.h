#pragma once

#include "core/math/matrix.h"
#include "core/math/sparse_matrix.h"
#include "core/util/progress.h"

namespace goeswith {

/// A sparse matrix to factorize by alternating least squares (ALS), with the solver's hyperparameters.
struct AlsProblem {
    /// The observed cells, with each row sorted by column.
    SparseMatrix rows;
    std::size_t columnCount = 0;
    /// If true, an observed cell has target 1 and its value is the confidence; every other cell has target 0 and
    /// confidence 1. If false, the values are ratings and the other cells are ignored.
    bool isImplicit = false;
    /// Whether each row and each column has an additive bias.
    bool hasBiases = false;
    /// At most `maxFactorCount`.
    int factorCount = 20;
    /// The L2 penalty of a vector with n observed cells is `penalty` + n × `penaltyPerValue`.
    float penalty = 0;
    float penaltyPerValue = 0;
    int maxIterations = 15;
    /// The solver stops when the relative change of the row factors (Frobenius norm) is below this value.
    float tolerance = 0;
    std::uint64_t randomSeed = 1;
    /// The number of trailing rows and columns that hold side information. Their cells have weight `sideWeight` and
    /// do not affect the biases of the other rows and columns.
    std::size_t sideRowCount = 0;
    std::size_t sideColumnCount = 0;
    float sideWeight = 1;
};

/// The solution of an `AlsProblem`. The prediction for a cell is the inner product of its row and column vectors.
///
/// With biases, a row vector is [factors, bias, 1] and a column vector is [factors, 1, bias]. The vector of a row or
/// column without observed cells is zero.
struct Factorization {
    /// Shape: rows × (factorCount, plus 2 with biases).
    Matrix rowFactors;
    /// Shape: columnCount × (factorCount, plus 2 with biases).
    Matrix columnFactors;
    int iterationCount = 0;
};

/// The widest kernel has 256 coordinates, two of which are reserved for biases.
inline constexpr int maxFactorCount = 254;

/// Solves `problem`, and reports the mean squared error of each iteration to `callbacks`.
///
/// Throws InputError if the factors exceed the available memory, and std::runtime_error if they diverge.
Factorization factorize(const AlsProblem& problem, const ProgressCallbacks& callbacks = {});

} // namespace goeswith
