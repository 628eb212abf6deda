#include "core/links/link_scorer.h"

#include "core/util/parallel.h"

namespace goeswith {
namespace {

constexpr std::size_t maxCandidateCount = 64;
/// A candidate is improbable if its probability is below all three thresholds: an absolute value, a multiple of a
/// random product's probability, and a fraction of the best candidate's. The last ensures that every seed has a list.
constexpr float sufficientProbability = 0.01F;
constexpr float minLift = 0.5F;
constexpr float minShareOfBest = 0.25F;
constexpr std::size_t seedsPerProgressStep = 512;

} // namespace

LinkScorer::LinkScorer(std::shared_ptr<const ContentIndex> content, LinkModel model, const Recommender* recommender)
    : content_(std::move(content)), model_(std::move(model)),
      sources_(*content_, *content_->getDataset().snapshot, 0, model_.trees.empty() ? nullptr : recommender) {}

std::vector<SparseEntry> LinkScorer::scoreSeed(const Seed& seed, const ItemPredicate& isAllowed,
                                               bool keepsImprobable) const {
    if (seed.item != noItem && content_->isService(seed.item)) {
        return {};
    }
    const SeedEvidence evidence(sources_, seed);
    const std::vector<ItemIndex> candidates = generateCandidates(evidence, isAllowed);
    const std::vector<float> probabilities = model_.predict(computeLinkFeatures(evidence, candidates));
    const float bestProbability = std::ranges::fold_left(probabilities, 0.0F, std::ranges::max);
    const float minProbability =
        keepsImprobable ? 0
                        : std::min({sufficientProbability, minLift * sources_.orders.getRandomProbability(),
                                    minShareOfBest * bestProbability});
    std::vector<SparseEntry> links;
    for (const int index : findTopKIndices(probabilities, maxCandidateCount, minProbability)) {
        links.push_back({.column = candidates[index], .value = probabilities[index]});
    }
    return links;
}

LinkTable LinkScorer::scoreCatalog(const ProgressCallbacks& callbacks) const {
    const Catalog& catalog = content_->getCatalog();
    // Seeds of one category read the same vectors, so this order improves cache locality.
    std::vector<ItemIndex> seedItems = catalog.getAllItemIndices();
    std::ranges::stable_sort(seedItems, {}, [&](ItemIndex item) { return catalog.getCategory(item); });
    std::vector<std::vector<SparseEntry>> rows(seedItems.size());
    for (const auto chunk : seedItems | std::views::chunk(seedsPerProgressStep)) {
        callbacks.onProgress("Scoring every product's links",
                             static_cast<double>(chunk.begin() - seedItems.begin()) / catalog.size());
        parallelFor(chunk.size(), [&](std::size_t index) {
            rows[chunk[index]] = scoreSeed({.item = chunk[index]}, [](ItemIndex) { return true; });
        });
    }
    LinkTable table;
    for (ItemIndex item = 0; item < catalog.size(); ++item) {
        table.candidates.addRow(std::exchange(rows[item], {}));
        table.sales.push_back(sources_.orders.getSmoothedSales(item));
    }
    return table;
}

} // namespace goeswith
