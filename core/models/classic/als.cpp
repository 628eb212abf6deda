#include "core/models/classic/als.h"

#include "core/math/simd.h"
#include "core/math/target_clones.h"
#include "core/util/memory.h"
#include "core/util/parallel.h"
#include "core/util/random.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <format>
#include <numeric>
#include <utility>

namespace goeswith {
namespace {

/// The approximate number of vector operations in one parallel task.
constexpr std::size_t operationsPerTask = 4096;
/// Fixed, so that the order of summation does not depend on the thread count.
constexpr std::size_t gramShardCount = 8;
constexpr int noCoordinate = -1;

/// Half of an ALS iteration: one ridge regression for each row of `solved`, with `fixed` held constant.
struct HalfStep {
    /// One row of observed cells for each row of `solved`. Its columns index the rows of `fixed`.
    const SparseMatrix& observed;
    Matrix& solved;
    const Matrix& fixed;
    /// The weighted Gram matrix of `fixed`, which accounts for the unobserved cells. Empty for ratings.
    Matrix gram = {};
    /// The coordinate of `solved` that stays 1, or `noCoordinate`.
    int constantCoordinate;
    /// Rows of `fixed` from this index on have weight `AlsProblem::sideWeight`.
    std::size_t firstSideRow;
    const AlsProblem& problem;
};

/// A vector of `Width` floats in SIMD registers of `LaneCount` floats. The member functions are always inlined, so
/// that they use the instruction set of their caller.
template <std::size_t Width, std::size_t LaneCount>
struct PackedVector {
    static constexpr std::size_t width = Width;
    static constexpr std::size_t laneCount = LaneCount;
    // std::array would discard the alignment attribute of the element type.
    SimdVector<LaneCount> blocks[Width / LaneCount] = {};

    [[gnu::always_inline]] static const PackedVector& viewRow(const Matrix& matrix, std::size_t row) {
        return *reinterpret_cast<const PackedVector*>(matrix.data() + row * Width);
    }

    [[gnu::always_inline]] float dot(const PackedVector& other) const {
        SimdVector<LaneCount> sum = blocks[0] * other.blocks[0];
#pragma GCC unroll 32
        for (std::size_t index = 1; index < Width / LaneCount; ++index) {
            sum += blocks[index] * other.blocks[index];
        }
        return sumLanes(reduceToFloat4(sum));
    }

    [[gnu::always_inline]] void addScaled(float scale, const PackedVector& other) {
#pragma GCC unroll 32
        for (std::size_t index = 0; index < Width / LaneCount; ++index) {
            blocks[index] += scale * other.blocks[index];
        }
    }
};

/// For the normal equations A x = b of one row, sets `result` to A × `vector`, minus b if `IsResidual`.
/// Returns the squared error of `vector` on `cells` if `IsResidual`, and otherwise 0.
template <class Vector, bool IsResidual>
[[gnu::always_inline]] inline float applyNormalEquations(const HalfStep& step, SparseRow cells, float penalty,
                                                         const Vector& vector, Vector& result) {
    const AlsProblem& problem = step.problem;
    Vector sum;
    sum.addScaled(penalty, vector);
    for (std::size_t row = 0; row < step.gram.getRowCount(); ++row) {
        sum.addScaled(vector.blocks[row / Vector::laneCount][row % Vector::laneCount], Vector::viewRow(step.gram, row));
    }
    float squaredError = 0;
    const float gramConfidence = problem.isImplicit ? 1 : 0;
    for (const auto [column, value] : cells) {
        const auto& fixedVector = Vector::viewRow(step.fixed, column);
        const float predicted = vector.dot(fixedVector);
        const float confidence = problem.isImplicit ? value : 1;
        const float target = problem.isImplicit ? 1 : value;
        const float weight = static_cast<std::size_t>(column) < step.firstSideRow ? 1 : problem.sideWeight;
        sum.addScaled(weight * ((confidence - gramConfidence) * predicted - (IsResidual ? confidence * target : 0)),
                      fixedVector);
        squaredError += IsResidual ? (predicted - target) * (predicted - target) : 0;
    }
    result = sum;
    if (step.constantCoordinate != noCoordinate) {
        result.blocks[step.constantCoordinate / Vector::laneCount][step.constantCoordinate % Vector::laneCount] = 0;
    }
    return squaredError;
}

/// The number of `cells` that are not side information.
[[gnu::always_inline]] inline std::ptrdiff_t countMainCells(const HalfStep& step, SparseRow cells) {
    if (step.firstSideRow == step.fixed.getRowCount()) {
        return std::ssize(cells);
    }
    return std::ranges::lower_bound(cells, step.firstSideRow, std::less<std::size_t>(), &SparseEntry::column) -
           cells.begin();
}

/// Updates rows [`begin`, `end`) of `step.solved` by a few conjugate-gradient steps from their current values, which
/// is much cheaper than an exact solution. Returns their squared error before the update.
template <class Vector>
[[gnu::always_inline]] inline double solveRows(const HalfStep& step, std::size_t begin, std::size_t end) {
    // On ratings, a third step does not improve the validation error.
    const int maxStepCount = step.problem.isImplicit ? 3 : 2;
    double squaredError = 0;
    for (std::size_t row = begin; row < end; ++row) {
        const SparseRow cells = step.observed[row];
        Vector solution = Vector::viewRow(step.solved, row);
        Vector gradient;
        const float penalty = step.problem.penalty + step.problem.penaltyPerValue * countMainCells(step, cells);
        squaredError +=
            cells.empty() ? 0 : applyNormalEquations<Vector, true>(step, cells, penalty, solution, gradient);
        Vector direction = gradient;
        float squaredNorm = gradient.dot(gradient);
        for (int stepIndex = 0; stepIndex < maxStepCount && squaredNorm > 1e-12F; ++stepIndex) {
            Vector product;
            applyNormalEquations<Vector, false>(step, cells, penalty, direction, product);
            const float stepSize = squaredNorm / direction.dot(product);
            solution.addScaled(-stepSize, direction);
            gradient.addScaled(-stepSize, product);
            const float previousSquaredNorm = std::exchange(squaredNorm, gradient.dot(gradient));
            product = gradient;
            product.addScaled(squaredNorm / previousSquaredNorm, direction);
            direction = product;
        }
        std::memcpy(step.solved.getRow(row).data(), &solution, sizeof solution);
    }
    return squaredError;
}

/// Adds the weighted outer products of rows [`begin`, `end`) of `step.fixed` to `gram`.
template <class Vector>
[[gnu::always_inline]] inline void accumulateGram(const HalfStep& step, std::size_t begin, std::size_t end,
                                                  Matrix& gram) {
    // A block of rows stays in the cache while every coordinate reads it.
    constexpr std::size_t blockRowCount = 64;
    for (std::size_t blockBegin = begin; blockBegin < end; blockBegin += blockRowCount) {
        const std::size_t blockEnd = std::min(blockBegin + blockRowCount, end);
        for (std::size_t coordinate = 0; coordinate < gram.getRowCount(); ++coordinate) {
            Vector sum = Vector::viewRow(gram, coordinate);
            for (std::size_t row = blockBegin; row < blockEnd; ++row) {
                sum.addScaled(step.fixed.data()[row * Vector::width + coordinate] *
                                  (row < step.firstSideRow ? 1 : step.problem.sideWeight),
                              Vector::viewRow(step.fixed, row));
            }
            std::memcpy(gram.getRow(coordinate).data(), &sum, sizeof sum);
        }
    }
}

/// Calls `kernel<Vector>()` with the `PackedVector` type for `width` floats on this processor.
template <class Kernel>
[[gnu::always_inline]] inline auto dispatchPackedVector(std::size_t width, const Kernel& kernel) {
    return dispatchSimdWidth([&]<std::size_t LaneCount>() __attribute__((always_inline)) {
        switch (width) {
        case 16:
            return kernel.template operator()<PackedVector<16, LaneCount>>();
        case 32:
            return kernel.template operator()<PackedVector<32, LaneCount>>();
        case 64:
            return kernel.template operator()<PackedVector<64, LaneCount>>();
        case 128:
            return kernel.template operator()<PackedVector<128, LaneCount>>();
        default:
            return kernel.template operator()<PackedVector<256, LaneCount>>();
        }
    });
}

GOESWITH_VECTORIZED double runSolveKernel(const HalfStep& step, std::size_t begin, std::size_t end) {
    return dispatchPackedVector(step.solved.getColumnCount(), [&]<class Vector>() __attribute__((always_inline)) {
        return solveRows<Vector>(step, begin, end);
    });
}

GOESWITH_VECTORIZED void runGramKernel(const HalfStep& step, std::size_t begin, std::size_t end, Matrix& gram) {
    dispatchPackedVector(step.solved.getColumnCount(), [&]<class Vector>() __attribute__((always_inline)) {
        accumulateGram<Vector>(step, begin, end, gram);
    });
}

/// The weighted Gram matrix of `step.fixed`, with shape factorCount × padded width.
Matrix computeGram(const HalfStep& step) {
    Matrix gram(step.problem.factorCount, step.solved.getColumnCount());
    std::vector<Matrix> shardSums(gramShardCount, gram);
    const std::size_t rowCount = step.fixed.getRowCount();
    parallelFor(gramShardCount, [&](std::size_t shard) {
        runGramKernel(step, shard * rowCount / gramShardCount, (shard + 1) * rowCount / gramShardCount,
                      shardSums[shard]);
    });
    for (const Matrix& shardSum : shardSums) {
        addScaled({gram.data(), shardSum.getValues().size()}, shardSum.getValues(), 1);
    }
    return gram;
}

/// Updates `step.solved`. Returns the squared error before the update.
double solveHalfStep(HalfStep step) {
    if (step.problem.isImplicit) {
        step.gram = computeGram(step);
    }
    std::vector<std::size_t> taskOffsets{0};
    for (std::size_t row = 0, operationCount = 0; row < step.observed.getRowCount(); ++row) {
        operationCount += step.observed[row].size() + step.gram.getRowCount();
        if (operationCount >= operationsPerTask || row + 1 == step.observed.getRowCount()) {
            taskOffsets.push_back(row + 1);
            operationCount = 0;
        }
    }
    std::vector<double> squaredErrors(taskOffsets.size() - 1);
    parallelFor(squaredErrors.size(), [&](std::size_t task) {
        squaredErrors[task] = runSolveKernel(step, taskOffsets[task], taskOffsets[task + 1]);
    });
    return std::accumulate(squaredErrors.begin(), squaredErrors.end(), 0.0);
}

std::size_t getVectorWidth(const AlsProblem& problem) {
    return problem.factorCount + (problem.hasBiases ? 2 : 0);
}

/// The vector width, rounded up to one that has a kernel.
std::size_t getPaddedWidth(const AlsProblem& problem) {
    return std::bit_ceil(std::max(simdWidth, getVectorWidth(problem)));
}

/// Random factors for each non-empty row of `observed`. Rows before `firstSideRow` have 1 at `constantCoordinate`.
Matrix initializeFactors(const SparseMatrix& observed, const AlsProblem& problem, int constantCoordinate,
                         std::size_t firstSideRow, Random& random) {
    Matrix factors(observed.getRowCount(), getPaddedWidth(problem));
    for (std::size_t row = 0; row < observed.getRowCount(); ++row) {
        if (observed[row].empty()) {
            continue;
        }
        std::generate_n(factors.getRow(row).begin(), problem.factorCount,
                        [&] { return random.nextFloatInRange(-0.1F, 0.1F); });
        if (constantCoordinate != noCoordinate && row < firstSideRow) {
            factors.getRow(row)[constantCoordinate] = 1;
        }
    }
    return factors;
}

/// ‖`previous` − `current`‖ / ‖`current`‖ in the Frobenius norm.
float computeRelativeChange(Matrix previous, const Matrix& current) {
    addScaled({previous.data(), previous.getValues().size()}, current.getValues(), -1);
    return std::sqrt(dot(previous.getValues(), previous.getValues()) /
                     (dot(current.getValues(), current.getValues()) + 1e-20F));
}

} // namespace

Factorization factorize(const AlsProblem& problem, const ProgressCallbacks& callbacks) {
    // The peak is the factors and one copy of them.
    checkAvailableMemory(2.0 * sizeof(float) * (problem.rows.getRowCount() + problem.columnCount) *
                             getPaddedWidth(problem),
                         "This factorisation", "Lower factors.");
    const SparseMatrix transposed = problem.rows.transpose(problem.columnCount);
    const std::size_t firstSideRow = problem.rows.getRowCount() - problem.sideRowCount;
    const std::size_t firstSideColumn = problem.columnCount - problem.sideColumnCount;
    const int rowConstant = problem.hasBiases ? problem.factorCount + 1 : noCoordinate;
    const int columnConstant = problem.hasBiases ? problem.factorCount : noCoordinate;
    Random random(problem.randomSeed);
    Matrix rowFactors = initializeFactors(problem.rows, problem, rowConstant, firstSideRow, random);
    Matrix columnFactors = initializeFactors(transposed, problem, columnConstant, firstSideColumn, random);
    int iterationCount = 0;
    for (float change = INFINITY; iterationCount < problem.maxIterations && change >= problem.tolerance;) {
        Matrix previousRowFactors = rowFactors;
        solveHalfStep({.observed = problem.rows,
                       .solved = rowFactors,
                       .fixed = columnFactors,
                       .constantCoordinate = rowConstant,
                       .firstSideRow = firstSideColumn,
                       .problem = problem});
        const double squaredError = solveHalfStep({.observed = transposed,
                                                   .solved = columnFactors,
                                                   .fixed = rowFactors,
                                                   .constantCoordinate = columnConstant,
                                                   .firstSideRow = firstSideRow,
                                                   .problem = problem});
        change = computeRelativeChange(std::move(previousRowFactors), rowFactors);
        ++iterationCount;
        if (!std::isfinite(change + squaredError)) {
            throw std::runtime_error(
                std::format("The factors became NaN in iteration {} with penalty {}. Raise the penalty.",
                            iterationCount, problem.penalty));
        }
        callbacks.onCurvePoint({.series = "squared error",
                                .epoch = static_cast<double>(iterationCount),
                                .value = squaredError / std::max<std::size_t>(1, problem.rows.getEntries().size())});
        callbacks.onProgress("Training", static_cast<double>(iterationCount) / problem.maxIterations);
    }
    for (Matrix* factors : {&rowFactors, &columnFactors}) {
        *factors = copyTopLeftBlock(*factors, factors->getRowCount(), getVectorWidth(problem));
    }
    return {.rowFactors = std::move(rowFactors),
            .columnFactors = std::move(columnFactors),
            .iterationCount = iterationCount};
}

} // namespace goeswith
