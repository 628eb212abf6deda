#pragma once

#include "core/serialization/safetensors_file.h"
#include "core/util/progress.h"

namespace goeswith {

/// The training set of `BoostedTrees::fit`. `labels`, `weights` and `initialLogits` have one element for each row.
struct TrainingRows {
    std::size_t columnCount = 0;
    /// Shape: rows × `columnCount`, row-major. Every value must be finite.
    std::vector<float> features;
    /// Target probabilities, from 0 to 1.
    std::vector<float> labels;
    std::vector<float> weights;
    /// The initial prediction as log-odds, to which the trees' output is added.
    std::vector<double> initialLogits;
};

/// The hyperparameters that are passed to LightGBM.
struct BoostingOptions {
    int treeCount = 0;
    int leafCount = 0;
    float learningRate = 0;
    /// The minimum sum of weighted second derivatives in a leaf, which approximates the leaf's number of positive rows.
    float minLeafHessian = 0;
    float l2Penalty = 0;
    /// The fraction of the columns that is sampled for each tree.
    float columnFraction = 1;
};

/// Gradient-boosted, extremely randomized trees with a cross-entropy loss, fitted by LightGBM. They are stored as
/// complete binary trees in tensors, so that an untrusted model file can be validated and a batch is evaluated without
/// branches.
class BoostedTrees {
public:
    BoostedTrees() = default;
    /// Loads what `save` stored. Throws InputError if a tensor has the wrong shape or a non-finite output, or if a
    /// split's column is not less than `columnCount`.
    BoostedTrees(const SafetensorsFile& file, std::size_t columnCount);
    /// Deterministic: the result does not depend on the thread count.
    static BoostedTrees fit(const TrainingRows& rows, const BoostingOptions& options, std::int64_t randomSeed,
                            const ProgressCallbacks& callbacks = {});

    void save(SafetensorsFile& file) const;
    bool empty() const { return trees_.empty(); }
    /// Adds the trees' output for each row of `features` to `logits`.
    void addPredictions(const Matrix& features, std::span<float> logits) const;
    /// Attributes the prediction for `row` to its columns: each split on the row's path credits its column with the
    /// change in expected output.
    std::vector<float> computeContributions(std::span<const float> row) const;

private:
    static constexpr std::size_t depth = 6;
    static constexpr std::size_t splitCount = (1U << depth) - 1;

    /// Node n has the children 2n + 1, for values up to its threshold, and 2n + 2.
    struct Tree {
        std::array<std::uint32_t, splitCount> columns{};
        std::array<float, splitCount> thresholds{};
        /// The expected output at each split and leaf.
        std::array<float, 2 * splitCount + 1> values{};

        std::size_t findChild(std::size_t node, const float* row) const {
            return 2 * node + (row[columns[node]] > thresholds[node] ? 2 : 1);
        }
        void copySubtree(const Json& source, std::size_t node);
    };

    std::vector<Tree> trees_;
};

} // namespace goeswith
