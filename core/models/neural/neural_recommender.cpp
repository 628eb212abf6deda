#include "core/models/neural/neural_recommender.h"

#include "core/evaluation/protocol.h"
#include "core/math/top_k.h"
#include "core/models/reranker/rerank_features.h"

#include <numeric>

namespace goeswith {
namespace {

/// Above these sizes of a catalog and of a category, building an index takes longer than it saves.
constexpr ItemIndex maxIndexedCatalogSize = 50'000;
constexpr std::size_t maxIndexedCategorySize = 4096;
/// Up to this category size, an interactive query builds the index itself.
constexpr std::size_t maxBlockingIndexSize = 400;
/// Targets are translated in blocks, because a call's overhead exceeds the cost of one row.
constexpr int targetBlockSize = 128;
constexpr std::size_t validationListSize = 48;
/// The reranker can promote a candidate from far down the network's list, so it gets this many more.
constexpr std::size_t extraRetrievedCount = 150;
constexpr std::size_t generatedCandidateCount = 40;

} // namespace

class NeuralRecommender::Scorer : public SeedScorer {
public:
    Scorer(const NeuralRecommender& recommender, const Seed& seed)
        : recommender_(recommender), cache_(*recommender.cache_) {
        if (seed.item == noItem) {
            externalSeed_ = recommender.encodeExternalSeed(seed);
            embedding_ = externalSeed_.getEmbedding(0);
        } else {
            embedding_ = cache_.getEmbedding(seed.item);
        }
        if (cache_.getLabelGraph() != nullptr) {
            // An input that the network does not read is hidden from the reranker too.
            const Item& item = seed.getItem(recommender.dataset_.getCatalog());
            const Item visibleFields{.category = recommender.options_.useCategory ? item.category : "",
                                     .price = recommender.options_.usePrice ? item.price : std::nullopt};
            extractor_ = std::make_unique<RerankFeatureExtractor>(*cache_.getLabelGraph(), visibleFields, embedding_);
        }
    }

    std::vector<float> computeNetworkScores(CategoryIndex target, std::span<const ItemIndex> candidates) const {
        return recommender_.getEnsemble().scoreCandidates(getQuery(target), cache_.getCandidateVectors(), candidates);
    }

    Matrix extractFeatures(std::span<const ItemIndex> candidates, std::span<const float> networkScores) const {
        return extractor_->extractFeatures(cache_.getRows(candidates), networkScores);
    }

    std::vector<float> scoreItems(CategoryIndex target, std::span<const ItemIndex> candidates) const override {
        std::vector<float> scores = computeNetworkScores(target, candidates);
        return extractor_ ? cache_.getReranker()->computeScores(extractFeatures(candidates, scores))
                          : std::move(scores);
    }

    std::optional<std::vector<ItemIndex>> retrieveCandidates(CategoryIndex target, std::size_t count,
                                                             SearchMode mode) const override {
        const auto categoryItems = recommender_.dataset_.getCatalog().getCategoryItems(target);
        const bool usesIndex = mode == SearchMode::Index || recommender_.isIndexed(target) ||
                               recommender_.isIndexable(target, maxBlockingIndexSize);
        if (!recommender_.needsTarget() || (!usesIndex && categoryItems.size() <= maxIndexedCategorySize)) {
            return std::nullopt;
        }
        count += extractor_ ? extraRetrievedCount : 0;
        std::vector<ItemIndex> items = usesIndex ? recommender_.getIndex(target).findNearest(getQuery(target), count)
                                                 : scanCategory(target, count);
        if (extractor_) {
            for (const int index :
                 extractor_->generateCandidates(cache_.getRows(categoryItems), generatedCandidateCount)) {
                items.push_back(categoryItems[index]);
            }
        }
        return items;
    }

private:
    std::span<const float> getQuery(CategoryIndex target) const {
        const int targetIndex = recommender_.getTargetIndex(target);
        const int blockStart = targetIndex / targetBlockSize * targetBlockSize;
        Matrix& block = queryBlocks_[blockStart];
        if (block.empty()) {
            const int targetCount = cache_.getNetworks().pipeline.getCategoryCount();
            std::vector<int> targetIndices(std::min(targetBlockSize, targetCount - blockStart));
            std::ranges::iota(targetIndices, blockStart);
            block = recommender_.translateVector(embedding_.vector, targetIndices);
        }
        return block.getRow(targetIndex - blockStart);
    }

    /// Returns the network's top `count` items. The scores are cached, because filtering may request more.
    std::vector<ItemIndex> scanCategory(CategoryIndex target, std::size_t count) const {
        const auto categoryItems = recommender_.dataset_.getCatalog().getCategoryItems(target);
        if (std::exchange(scannedCategory_, target) != target) {
            scannedScores_ = computeNetworkScores(target, categoryItems);
        }
        std::vector<ItemIndex> items = findTopKIndices(scannedScores_, count);
        std::ranges::transform(items, items.begin(), [&](int index) { return categoryItems[index]; });
        return items;
    }

    const NeuralRecommender& recommender_;
    const EmbeddingCache& cache_;
    EncodedItems externalSeed_;
    ItemEmbedding embedding_;
    std::unique_ptr<RerankFeatureExtractor> extractor_;
    mutable std::map<int, Matrix> queryBlocks_;
    mutable CategoryIndex scannedCategory_ = noCategory;
    mutable std::vector<float> scannedScores_;
};

NeuralRecommender::NeuralRecommender(std::unique_ptr<EmbeddingCache> cache, Dataset dataset, NetworkOptions options)
    : cache_(std::move(cache)), dataset_(std::move(dataset)), options_(std::move(options)),
      indexes_(dataset_.getCatalog().getCategoryCount()) {
    const FeaturePipeline& pipeline = cache_->getNetworks().pipeline;
    targetIndices_.push_back(pipeline.findCategoryIndex(""));
    for (CategoryIndex category = 0; category < dataset_.getCatalog().getCategoryCount(); ++category) {
        targetIndices_.push_back(pipeline.findCategoryIndex(dataset_.getCatalog().getCategoryName(category)));
    }
}

std::vector<RerankerList> NeuralRecommender::buildValidationLists() const {
    const std::vector<CategoryQuery> queries = getValidationQueries(*dataset_.snapshot);
    std::vector<RerankerList> lists(queries.size());
    forEachSeed(queries, [&](std::span<const CategoryQuery> seedQueries) {
        const Scorer scorer(*this, {.item = seedQueries.front().seedItem});
        for (const CategoryQuery& query : seedQueries) {
            const auto candidates = dataset_.getCatalog().getCategoryItemsUpTo(query.target, DataSplit::Validation);
            const std::vector<float> scores = scorer.computeNetworkScores(query.target, candidates);
            std::vector<ItemIndex> topItems;
            std::vector<float> topScores;
            for (const int index : findTopKIndices(scores, validationListSize)) {
                topItems.push_back(candidates[index]);
                topScores.push_back(scores[index]);
            }
            lists[&query - queries.data()] = {.features = scorer.extractFeatures(topItems, topScores),
                                              .hitRows = findHitRanks(topItems, query.relevantItems),
                                              .relevantCount = query.relevantItems.size()};
        }
    });
    for (std::size_t index = 1; index < queries.size(); ++index) {
        const bool isNewSeed = queries[index].seedItem != queries[index - 1].seedItem;
        lists[index].seedIndex = lists[index - 1].seedIndex + (isNewSeed ? 1 : 0);
    }
    return lists;
}

std::unique_ptr<SeedScorer> NeuralRecommender::createScorer(const Seed& seed) const {
    return std::make_unique<Scorer>(*this, seed);
}

EncodedItems NeuralRecommender::encodeExternalSeed(const Seed& seed) const {
    return cache_->getNetworks().encode(
        std::array{ItemContent{.item = &seed.externalItem, .imageFeatures = seed.imageFeatures}});
}

Matrix NeuralRecommender::translateVector(std::span<const float> seedVector, std::span<const int> targetIndices) const {
    return getEnsemble().translate(MatrixView(seedVector.data(), 1, seedVector.size()),
                                   std::vector<int>(targetIndices.size(), 0), targetIndices);
}

Matrix NeuralRecommender::translateSeed(const Seed& seed, std::span<const CategoryIndex> targets) const {
    if (!needsTarget()) {
        return {};
    }
    std::vector<int> targetIndices(targets.size());
    std::ranges::transform(targets, targetIndices.begin(),
                           [&](CategoryIndex target) { return getTargetIndex(target); });
    if (seed.item == noItem) {
        return translateVector(encodeExternalSeed(seed).vectors.seeds.getRow(0), targetIndices);
    }
    return translateVector(cache_->getEmbedding(seed.item).vector, targetIndices);
}

bool NeuralRecommender::isIndexable(CategoryIndex target, std::size_t maxCategorySize) const {
    const Catalog& catalog = dataset_.getCatalog();
    return needsTarget() && catalog.size() <= maxIndexedCatalogSize &&
           catalog.getCategoryItems(target).size() <= maxCategorySize;
}

void NeuralRecommender::warmUpCategory(CategoryIndex target) const {
    cache_->prefetch(target, indexes_.size());
    if (isIndexable(target, maxIndexedCategorySize)) {
        getIndex(target);
    }
}

const HnswIndex& NeuralRecommender::getIndex(CategoryIndex target) const {
    LazyIndex& entry = indexes_[target];
    std::call_once(entry.buildFlag, [&] {
        entry.index =
            std::make_unique<HnswIndex>(cache_->getCandidateVectors(), dataset_.getCatalog().getCategoryItems(target));
        entry.isReady = true;
    });
    return *entry.index;
}

} // namespace goeswith
