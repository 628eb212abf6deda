#include "core/models/neural/layers.h"
#include "core/models/neural/optimizer.h"

#include <QTest>

namespace goeswith {
namespace {

/// A table of 6 rows and a linear layer, since the optimizer requires a dense parameter.
struct TableModule : torch::nn::Module {
    TableModule() { initializeParameters(*this, 1); }

    EmbeddingTable table = register_module("table", EmbeddingTable(6, 19, 1.0F));
    torch::nn::Linear linear = register_module("linear", torch::nn::Linear(19, 1));
};

/// Row 4 is in both non-empty bags, and rows 0, 2 and 5 are in none.
SparseMatrix makeBags() {
    SparseMatrix bags;
    bags.addRow(std::array{SparseEntry{4, 0.5F}, SparseEntry{1, 2}});
    bags.endRow();
    bags.addRow(std::array{SparseEntry{3, -1}, SparseEntry{4, 1.5F}});
    return bags;
}

/// Computes the sums of `makeBags` with LibTorch's operator, given the indices of its four entries.
Tensor sumBagsWithLibTorch(const Tensor& table, const std::array<int, 4>& indices) {
    return std::get<0>(at::embedding_bag(table, makeIndexTensor(indices), makeIndexTensor(std::array{0, 2, 2}), false,
                                         0, false, at::tensor({0.5F, 2.0F, -1.0F, 1.5F})));
}

} // namespace

/// Compares the two custom operators with their LibTorch equivalents.
class EmbeddingTableTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void sumsAndGradientsEqualEmbeddingBag() {
        const TableModule module;
        const Tensor reference = module.table->weight.detach().clone().requires_grad_();
        const Tensor actual = module.table->sumBags(makeBags());
        const Tensor expected = sumBagsWithLibTorch(reference, {4, 1, 3, 4});
        QVERIFY(actual.allclose(expected, 1e-5, 1e-6));
        actual.sin().sum().backward();
        expected.sin().sum().backward();
        QCOMPARE(module.table->weight.grad()._nnz(), 3);
        QVERIFY(module.table->weight.grad().to_dense().allclose(reference.grad(), 1e-5, 1e-6));
    }

    void rowUpdatesEqualAdamWAndSkipUnreadRows() {
        const TableModule module;
        const Tensor initialValues = module.table->weight.detach().clone();
        const Tensor readRows = makeIndexTensor(std::array{1, 3, 4});
        const Tensor unreadRows = makeIndexTensor(std::array{0, 2, 5});
        const Tensor reference = initialValues.index_select(0, readRows).requires_grad_();
        const NetworkOptions options{.embeddingRateFactor = 2, .weightDecay = 0.3F};
        Optimizer optimizer(module, options);
        torch::optim::AdamW referenceOptimizer({reference}, torch::optim::AdamWOptions(0.02).weight_decay(0.3));
        for (int step = 0; step < 5; ++step) {
            optimizer.step(module.table->sumBags(makeBags()).sin().sum(), 0.01F);
            referenceOptimizer.zero_grad();
            sumBagsWithLibTorch(reference, {2, 0, 1, 2}).sin().sum().backward();
            referenceOptimizer.step();
        }
        QVERIFY(module.table->weight.index_select(0, readRows).allclose(reference, 1e-4, 1e-5));
        QVERIFY(module.table->weight.index_select(0, unreadRows).equal(initialValues.index_select(0, unreadRows)));
    }
};

} // namespace goeswith

QTEST_APPLESS_MAIN(goeswith::EmbeddingTableTest)
#include "embedding_table_test.moc"
