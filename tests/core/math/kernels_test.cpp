#include "core/math/attention.h"
#include "core/math/bit_matrix.h"
#include "core/math/quantized_linear.h"
#include "core/math/top_k.h"
#include "core/util/random.h"

#include <QTest>

#include <cmath>
#include <numbers>

namespace goeswith {
namespace {

Matrix makeRandomMatrix(std::size_t rows, std::size_t columns, float radius, Random& random) {
    Matrix matrix(rows, columns);
    std::generate_n(matrix.data(), rows * columns, [&] { return random.nextFloatInRange(-radius, radius); });
    return matrix;
}

} // namespace

class KernelsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void quantizedLinearApproximatesFloatLinear() {
        Random random(1);
        const Matrix weight = makeRandomMatrix(37, 70, 0.3F, random);
        const Matrix bias = makeRandomMatrix(1, 37, 1, random);
        const Matrix input = makeRandomMatrix(9, 70, 2, random);
        const QuantizedLinear layer(weight, bias.getRow(0));
        const Matrix floatProduct = multiply(input, weight, Transpose::Right);
        for (const auto epilogue :
             {QuantizedLinear::Epilogue::Store, QuantizedLinear::Epilogue::Gelu, QuantizedLinear::Epilogue::Add}) {
            Matrix output = floatProduct;
            layer.apply(input.data(), input.getRowCount(), output.data(), epilogue);
            for (std::size_t cell = 0; cell < floatProduct.getValues().size(); ++cell) {
                const float value = floatProduct.data()[cell] + bias.data()[cell % 37];
                const float expected = epilogue == QuantizedLinear::Epilogue::Gelu
                                           ? value * std::erfc(-value / std::numbers::sqrt2_v<float>) / 2
                                       : epilogue == QuantizedLinear::Epilogue::Add ? value + floatProduct.data()[cell]
                                                                                    : value;
                QCOMPARE_LT(std::abs(output.data()[cell] - expected), 0.06F);
            }
        }
    }

    void quantizedLinearDoesNotSaturate() {
        Matrix weight(16, 64);
        Matrix input(16, 64);
        std::fill_n(weight.data(), weight.getValues().size(), 1);
        std::fill_n(input.data(), input.getValues().size() - 1, 1);
        Matrix output(16, 16);
        QuantizedLinear(weight, std::vector<float>(16))
            .apply(input.data(), 16, output.data(), QuantizedLinear::Epilogue::Store);
        QCOMPARE_LT(std::abs(output.getRow(15)[0] - 63), 0.01F);
    }

    void dotProductIsIndependentOfBatchSize() {
        Random random(2);
        for (const std::size_t width : {3, 16, 22, 130}) {
            const Matrix matrix = makeRandomMatrix(11, width, 1, random);
            const std::vector<int> rows{9, 0, 3, 3, 10, 4, 7};
            const std::vector<float> products = computeRowDots(matrix.getRow(1), matrix, rows);
            QCOMPARE(products.size(), rows.size());
            for (std::size_t index = 0; index < rows.size(); ++index) {
                QVERIFY(products[index] == computeRowDots(matrix.getRow(1), matrix, std::array{rows[index]}).front());
                QCOMPARE_LT(std::abs(products[index] - dot(matrix.getRow(1), matrix.getRow(rows[index]))), 1e-4F);
            }
        }
    }

    void bitRowSumMatchesSparseSum() {
        Random random(4);
        for (const int columns : {9, 512, 1300}) {
            SparseMatrix rows;
            std::vector<SparseEntry> selectedRows;
            for (int row = 0; row < 900; ++row) {
                for (int column = 0; column < columns; ++column) {
                    if (random.nextBernoulli(row % 3 == 0 ? 0.002F : column < 9 ? 1 : 0.3F)) {
                        rows.addEntry(column);
                    }
                }
                rows.endRow();
                selectedRows.insert(selectedRows.end(), row % 5 == 0 ? 0 : 1, {row});
            }
            const BitMatrix bits(rows, columns, true);
            std::vector<float> expected(columns, 1);
            std::vector<float> sums = expected;
            for (const SparseEntry& row : selectedRows) {
                QCOMPARE(bits.containsRow(row.column), row.column % 3 != 0);
                addScaled(expected, rows[row.column], bits.containsRow(row.column) ? 1 : 0);
            }
            bits.accumulateRows(sums, selectedRows);
            QCOMPARE(sums, expected);
        }
    }

    void topKMatchesStableSort() {
        Random random(3);
        for (int round = 0; round < 400; ++round) {
            std::vector<float> scores(random.nextIndex(round % 2 == 0 ? 90 : 3000));
            const std::size_t levels = 1 + random.nextIndex(round % 3 == 0 ? 4 : 5000);
            std::ranges::generate(scores, [&] {
                return random.nextBernoulli(0.1F) ? NAN : static_cast<float>(random.nextIndex(levels)) - 1;
            });
            const float threshold = round % 5 == 0 ? 0 : -INFINITY;
            std::vector<int> expected(scores.size());
            std::ranges::iota(expected, 0);
            std::erase_if(expected, [&](int position) { return !(scores[position] > threshold); });
            std::ranges::stable_sort(expected, std::greater{}, [&](int position) { return scores[position]; });
            const std::size_t count = random.nextIndex(round % 7 == 0 ? 400 : 60);
            expected.resize(std::min(count, expected.size()));
            QCOMPARE(findTopKIndices(scores, count, threshold), expected);
        }
    }

    void attentionMatchesReference() {
        constexpr std::size_t tokens = 21;
        constexpr std::size_t width = 16;
        Random random(2);
        Matrix buffer = makeRandomMatrix(tokens, 4 * width, 3, random);
        const auto getHeadRows = [&](std::size_t number) {
            return AttentionHeadRows{buffer.data() + number * width, tokens, buffer.getColumnCount()};
        };
        const auto getRow = [&](std::size_t number, std::size_t token) {
            return buffer.getRow(token).subspan(number * width, width);
        };
        computeHeadAttention(getHeadRows(0), getHeadRows(1), getHeadRows(2), width, getHeadRows(3));
        for (std::size_t query = 0; query < tokens; ++query) {
            std::vector<float> sum(width);
            float total = 0;
            for (std::size_t key = 0; key < tokens; ++key) {
                const float unnormalizedWeight = std::exp(dot(getRow(0, query), getRow(1, key)) / 4);
                addScaled(sum, getRow(2, key), unnormalizedWeight);
                total += unnormalizedWeight;
            }
            for (std::size_t column = 0; column < width; ++column) {
                QCOMPARE_LT(std::abs(getRow(3, query)[column] - sum[column] / total), 1e-4F);
            }
        }
    }
};

} // namespace goeswith

QTEST_APPLESS_MAIN(goeswith::KernelsTest)
#include "kernels_test.moc"
