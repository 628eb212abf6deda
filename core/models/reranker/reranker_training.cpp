#include "core/models/reranker/reranker_training.h"

#include "core/evaluation/protocol.h"
#include "core/math/top_k.h"
#include "core/models/reranker/rerank_features.h"
#include "core/util/parallel.h"
#include "core/util/random.h"

#include <torch/optim/adam.h>

#include <numeric>

namespace goeswith {
namespace {

enum class Architecture { FixedWeights, Linear, HiddenLayer };
constexpr std::array architectures{Architecture::FixedWeights, Architecture::Linear, Architecture::HiddenLayer};

constexpr std::size_t foldCount = 2;
constexpr std::int64_t hiddenLayerSize = 15;
constexpr int stepCount = 200;
constexpr int listsPerStep = 128;
constexpr float initialLearningRate = 0.04F;
/// With fewer lists, fitted weights are noise.
constexpr std::size_t minListCount = 50;
/// The L2 penalty on all weights but the network score's is priorStrength / (number of lists).
constexpr float priorStrength = 50;

/// N lists, padded to the length L of the longest.
struct PaddedLists {
    explicit PaddedLists(const std::vector<const RerankerList*>& lists) {
        std::int64_t length = 0;
        for (const RerankerList* list : lists) {
            length = std::max<std::int64_t>(length, list->features.getRowCount());
        }
        features = at::zeros({std::ssize(lists), length, RerankFeatureExtractor::columnCount});
        isPadding = at::ones({std::ssize(lists), length}, at::kBool);
        targets = at::zeros({std::ssize(lists), length});
        for (const auto [index, list] : std::views::enumerate(lists)) {
            std::ranges::copy(list->features.getValues(), features[index].data_ptr<float>());
            std::fill_n(isPadding[index].data_ptr<bool>(), list->features.getRowCount(), false);
            auto* listTargets = targets[index].data_ptr<float>();
            for (const int row : list->hitRows) {
                listTargets[row] = static_cast<float>(1 / computeIdealDcg(list->relevantCount, metricCutoff));
            }
        }
    }

    /// [N, L, F]
    Tensor features;
    /// [N, L]
    Tensor isPadding;
    /// [N, L]; 1 / ideal DCG for a relevant candidate.
    Tensor targets;
};

std::unique_ptr<Reranker> trainReranker(const PaddedLists& lists, std::int64_t hiddenSize) {
    auto reranker = std::make_unique<Reranker>(hiddenSize);
    const auto [variances, means] = at::var_mean(lists.features.index({~lists.isPadding}), 0, false);
    reranker->featureMeans.copy_(means);
    reranker->inverseDeviations.copy_(variances.rsqrt().masked_fill(variances <= 1e-8, 0));
    const Tensor features = reranker->standardize(lists.features);

    Random random(hiddenSize);
    std::generate_n(reranker->hiddenWeight.data_ptr<float>(), reranker->hiddenWeight.numel(),
                    [&] { return random.nextFloatInRange(-0.2F, 0.2F); });
    reranker->linearWeight.detach()[RerankFeatureExtractor::NetworkScore].fill_(1);
    const Tensor isPenalized = reranker->linearWeight == 0;
    const std::int64_t listCount = features.size(0);

    torch::optim::Adam optimizer(reranker->parameters());
    std::vector<int> batch(listsPerStep);
    for (int step = 0; step < stepCount; ++step) {
        std::ranges::generate(batch, [&] { return static_cast<int>(random.nextIndex(listCount)); });
        const Tensor indices = makeIndexTensor(batch);
        const Tensor logits = reranker->forward(features.index_select(0, indices))
                                  .masked_fill(lists.isPadding.index_select(0, indices), -1e30F);
        const Tensor loss = -(logits.log_softmax(1) * lists.targets.index_select(0, indices)).sum() / listsPerStep;
        const Tensor penalized =
            at::cat({reranker->linearWeight * isPenalized, reranker->hiddenWeight.flatten(), reranker->outputWeight});
        optimizer.zero_grad();
        (loss + priorStrength / static_cast<float>(2 * listCount) * penalized.dot(penalized)).backward();
        optimizer.param_groups().front().options().set_lr(initialLearningRate *
                                                          (1 - static_cast<float>(step) / stepCount));
        optimizer.step();
    }
    return reranker;
}

std::unique_ptr<Reranker> fitArchitecture(Architecture architecture, std::span<const RerankerList> lists,
                                          std::optional<std::size_t> heldOutFold) {
    std::vector<const RerankerList*> trainingLists;
    for (const RerankerList& list : lists) {
        if (!list.hitRows.empty() && list.seedIndex % foldCount != heldOutFold) {
            trainingLists.push_back(&list);
        }
    }
    if (architecture == Architecture::FixedWeights || trainingLists.size() < minListCount) {
        return std::make_unique<Reranker>();
    }
    return trainReranker(PaddedLists(trainingLists), architecture == Architecture::Linear ? 0 : hiddenLayerSize);
}

} // namespace

RerankerFit fitReranker(std::span<const RerankerList> lists) {
    std::array<std::array<double, foldCount>, architectures.size()> ndcgSums{};
    parallelFor(architectures.size() * foldCount, [&](std::size_t task) {
        const std::size_t fold = task % foldCount;
        const auto reranker = fitArchitecture(architectures[task / foldCount], lists, fold);
        for (const RerankerList& list : lists) {
            if (list.seedIndex % foldCount == fold && !list.hitRows.empty()) {
                const auto topRows = findTopKIndices(reranker->computeScores(list.features), metricCutoff);
                ndcgSums[task / foldCount][fold] +=
                    computeNdcg(findHitRanks(topRows, list.hitRows), list.relevantCount, metricCutoff);
            }
        }
    });
    std::array<float, architectures.size()> ndcgs{};
    std::ranges::transform(ndcgSums, ndcgs.begin(), [&](const auto& sums) {
        return static_cast<float>(std::reduce(sums.begin(), sums.end()) / lists.size());
    });
    const int best = findTopKIndices(ndcgs, 1).front();
    return {.reranker = fitArchitecture(architectures[best], lists, std::nullopt), .ndcg = ndcgs[best]};
}

} // namespace goeswith
