#include "core/links/boosted_trees.h"

#include "core/util/error.h"

#include <LightGBM/c_api.h>

#include <format>
#include <ranges>

namespace goeswith {
namespace {

constexpr auto columnsTensor = "links.columns";
constexpr auto thresholdsTensor = "links.thresholds";
constexpr auto valuesTensor = "links.values";

void checkStatus(int status) {
    if (status != 0) {
        throw std::runtime_error(std::format("LightGBM failed: {}", LGBM_GetLastError()));
    }
}

/// Returns LightGBM's JSON dump of the fitted model.
Json runLightGbm(const TrainingRows& rows, const std::string& parameters, int treeCount,
                 const ProgressCallbacks& callbacks) {
    const auto rowCount = static_cast<std::int32_t>(rows.labels.size());
    std::unique_ptr<void, decltype(&LGBM_DatasetFree)> dataset(nullptr, LGBM_DatasetFree);
    checkStatus(LGBM_DatasetCreateFromMat(rows.features.data(), C_API_DTYPE_FLOAT32, rowCount,
                                          static_cast<std::int32_t>(rows.columnCount), 1, parameters.c_str(), nullptr,
                                          std::out_ptr(dataset)));
    checkStatus(LGBM_DatasetSetField(dataset.get(), "label", rows.labels.data(), rowCount, C_API_DTYPE_FLOAT32));
    checkStatus(LGBM_DatasetSetField(dataset.get(), "weight", rows.weights.data(), rowCount, C_API_DTYPE_FLOAT32));
    checkStatus(
        LGBM_DatasetSetField(dataset.get(), "init_score", rows.initialLogits.data(), rowCount, C_API_DTYPE_FLOAT64));
    std::unique_ptr<void, decltype(&LGBM_BoosterFree)> booster(nullptr, LGBM_BoosterFree);
    checkStatus(LGBM_BoosterCreate(dataset.get(), parameters.c_str(), std::out_ptr(booster)));
    // With column sampling, a tree that finds no split does not imply that the next finds none.
    for (int tree = 0, isFinished = 0; tree < treeCount; ++tree) {
        callbacks.onProgress("Fitting the link score", static_cast<double>(tree) / treeCount);
        checkStatus(LGBM_BoosterUpdateOneIter(booster.get(), &isFinished));
    }
    std::int64_t length = 0;
    checkStatus(LGBM_BoosterDumpModel(booster.get(), 0, -1, C_API_FEATURE_IMPORTANCE_SPLIT, 0, &length, nullptr));
    std::string dump(length, '\0');
    checkStatus(
        LGBM_BoosterDumpModel(booster.get(), 0, -1, C_API_FEATURE_IMPORTANCE_SPLIT, length, &length, dump.data()));
    return Json::parse(dump.c_str());
}

} // namespace

// A leaf above the last level is copied to every node of its subtree, which makes the tree complete.
void BoostedTrees::Tree::copySubtree(const Json& source, std::size_t node) {
    const bool isLeaf = source.contains("leaf_value");
    values[node] = source.at(isLeaf ? "leaf_value" : "internal_value");
    if (node >= splitCount) {
        return;
    }
    if (!isLeaf) {
        columns[node] = source.at("split_feature");
        // Rounding down gives the same result for every float input as the double threshold does.
        const double threshold = source.at("threshold");
        const auto rounded = static_cast<float>(threshold);
        thresholds[node] = rounded > threshold ? std::nextafter(rounded, -INFINITY) : rounded;
    }
    copySubtree(isLeaf ? source : source.at("left_child"), 2 * node + 1);
    copySubtree(isLeaf ? source : source.at("right_child"), 2 * node + 2);
}

BoostedTrees BoostedTrees::fit(const TrainingRows& rows, const BoostingOptions& options, std::int64_t randomSeed,
                               const ProgressCallbacks& callbacks) {
    const std::string parameters = std::format(
        "objective=cross_entropy verbosity=-1 deterministic=true force_col_wise=true use_missing=false "
        "max_bin=63 bin_construct_sample_cnt=50000 "
        "extra_trees=true max_delta_step=2 max_depth={} num_leaves={} learning_rate={} min_sum_hessian_in_leaf={} "
        "lambda_l2={} feature_fraction={} seed={}",
        depth, options.leafCount, options.learningRate, options.minLeafHessian, options.l2Penalty,
        options.columnFraction, randomSeed);
    const Json dump = runLightGbm(rows, parameters, options.treeCount, callbacks);
    BoostedTrees model;
    for (const Json& tree : dump.at("tree_info")) {
        model.trees_.emplace_back().copySubtree(tree.at("tree_structure"), 0);
    }
    return model;
}

BoostedTrees::BoostedTrees(const SafetensorsFile& file, std::size_t columnCount) {
    const Matrix columns = file.getMatrix(columnsTensor);
    const Matrix thresholds = file.getMatrix(thresholdsTensor);
    const Matrix values = file.getMatrix(valuesTensor);
    const auto hasShape = [&](const Matrix& matrix, std::size_t width) {
        return matrix.getRowCount() == columns.getRowCount() && matrix.getColumnCount() == width;
    };
    const auto isColumn = [&](float column) { return column >= 0 && column < static_cast<float>(columnCount); };
    if (!hasShape(columns, splitCount) || !hasShape(thresholds, splitCount) || !hasShape(values, 2 * splitCount + 1) ||
        !std::ranges::all_of(columns.getValues(), isColumn) ||
        !std::ranges::all_of(values.getValues(), [](float value) { return std::isfinite(value); })) {
        throw InputError(std::format(
            "The model file's link scorer is damaged: expected trees of depth {} over {} columns. Train the run again.",
            depth, columnCount));
    }
    trees_.resize(columns.getRowCount());
    for (const auto [index, tree] : std::views::enumerate(trees_)) {
        std::ranges::copy(columns.getRow(index), tree.columns.begin());
        std::ranges::copy(thresholds.getRow(index), tree.thresholds.begin());
        std::ranges::copy(values.getRow(index), tree.values.begin());
    }
}

void BoostedTrees::save(SafetensorsFile& file) const {
    const auto saveMember = [&](const char* name, auto member) {
        Matrix matrix(trees_.size(), (Tree().*member).size());
        for (const auto [index, tree] : std::views::enumerate(trees_)) {
            std::ranges::copy(tree.*member, matrix.getRow(index).begin());
        }
        file.setMatrix(name, matrix);
    };
    saveMember(columnsTensor, &Tree::columns);
    saveMember(thresholdsTensor, &Tree::thresholds);
    saveMember(valuesTensor, &Tree::values);
}

// All rows descend one level at a time, so that the processor overlaps their independent memory loads.
void BoostedTrees::addPredictions(const Matrix& features, std::span<float> logits) const {
    std::vector<std::uint32_t> nodes(features.getRowCount());
    for (const Tree& tree : trees_) {
        std::ranges::fill(nodes, 0);
        for (std::size_t level = 0; level < depth; ++level) {
            const float* row = features.data();
            for (std::uint32_t& node : nodes) {
                node = static_cast<std::uint32_t>(tree.findChild(node, row));
                row += features.getColumnCount();
            }
        }
        for (std::size_t row = 0; row < nodes.size(); ++row) {
            logits[row] += tree.values[nodes[row]];
        }
    }
}

std::vector<float> BoostedTrees::computeContributions(std::span<const float> row) const {
    std::vector<float> contributions(row.size());
    for (const Tree& tree : trees_) {
        for (std::size_t node = 0; node < splitCount;) {
            const std::size_t child = tree.findChild(node, row.data());
            contributions[tree.columns[node]] += tree.values[child] - tree.values[node];
            node = child;
        }
    }
    return contributions;
}

} // namespace goeswith
