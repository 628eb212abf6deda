#include "core/math/svd.h"

#include "core/util/random.h"

#include <Eigen/Eigenvalues>
#include <Eigen/QR>

#include <functional>

namespace goeswith {
namespace {

constexpr std::size_t oversamplingCount = 8;
constexpr int powerIterationCount = 3;

using EigenRowMajorMatrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

Eigen::Map<EigenRowMajorMatrix> mapToEigen(Matrix& matrix) {
    return {matrix.data(), static_cast<Eigen::Index>(matrix.getRowCount()),
            static_cast<Eigen::Index>(matrix.getColumnCount())};
}

/// `multiplyByGram(X)` returns A^T A X, where A is the decomposed matrix with `columnCount` columns.
Matrix computeSingularVectors(const std::function<Matrix(const Matrix&)>& multiplyByGram, std::size_t columnCount,
                              std::size_t componentCount, float whitening) {
    componentCount = std::min(componentCount, columnCount);
    Matrix basis(columnCount, std::min(componentCount + oversamplingCount, columnCount));
    Random random(0);
    std::generate_n(basis.data(), basis.getValues().size(), [&] { return random.nextFloatInRange(-1, 1); });
    for (int iteration = 0; iteration < powerIterationCount; ++iteration) {
        basis = multiplyByGram(basis);
        const Eigen::HouseholderQR<Eigen::MatrixXf> factors(mapToEigen(basis));
        mapToEigen(basis) =
            Eigen::MatrixXf(factors.householderQ() * Eigen::MatrixXf::Identity(columnCount, basis.getColumnCount()));
    }
    Matrix projectedGram = multiply(basis, multiplyByGram(basis), Transpose::Left);
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf> solver(mapToEigen(projectedGram));
    const Eigen::ArrayXf singularValues = solver.eigenvalues().reverse().array().max(1e-12F).sqrt();
    Matrix rotation(basis.getColumnCount(), componentCount);
    for (std::size_t index = 0; index < componentCount; ++index) {
        mapToEigen(rotation).col(index) = solver.eigenvectors().col(basis.getColumnCount() - 1 - index) *
                                          std::pow(singularValues[index] / singularValues[0] + 1e-3F, -whitening);
    }
    return multiply(basis, rotation);
}

} // namespace

Matrix computeTruncatedSvd(const Matrix& matrix, std::size_t componentCount, float whitening) {
    return computeSingularVectors(
        [&](const Matrix& basis) { return multiply(matrix, multiply(matrix, basis), Transpose::Left); },
        matrix.getColumnCount(), componentCount, whitening);
}

Matrix computeTruncatedSvd(const SparseMatrix& matrix, std::size_t columnCount, std::size_t componentCount,
                           float whitening) {
    const SparseMatrix transposed = matrix.transpose(columnCount);
    return computeSingularVectors([&](const Matrix& basis) { return multiply(transposed, multiply(matrix, basis)); },
                                  columnCount, componentCount, whitening);
}

} // namespace goeswith
