// Item-based collaborative filtering: two items are similar if their columns of the interaction matrix are.
#include "core/math/bit_matrix.h"
#include "core/math/target_clones.h"
#include "core/math/top_k.h"
#include "core/models/classic/classic_model.h"
#include "core/models/classic/classic_models.h"
#include "core/models/classic/interactions.h"
#include "core/models/classic/rating_baseline.h"
#include "core/models/classic/scorers.h"
#include "core/util/memory.h"
#include "core/util/parallel.h"

#include <utility>

namespace goeswith {
namespace {

constexpr auto itemNeighborsTensor = "neighbours";

enum class SimilarityMeasure { Cosine, Pearson };

struct ItemKnnOptions {
    SimilarityMeasure measure = SimilarityMeasure::Cosine;
    /// The number of neighbors that are stored for each item.
    int neighborCount = 50;
    /// Added to the denominator of a similarity.
    float shrinkage = 5;
    /// Whether neighbors must have the item's category.
    bool isPerCategory = false;
    /// Customers or baskets with fewer items are ignored.
    int minRowLength = 0;
};

/// Finds the most similar columns of a sparse matrix, in which an absent entry is 0.
class ColumnSimilaritySearch {
public:
    /// `rows` has one column for each item of `catalog`. `isBinary` states that all of its values are 1.
    ColumnSimilaritySearch(const Catalog& catalog, SparseMatrix rows, const ItemKnnOptions& options, bool isBinary)
        : catalog_(catalog), options_(options), rows_(std::move(rows)), columns_(rows_.transpose(catalog.size())),
          denseRows_(rows_, catalog.size(), isBinary), centeringTerms_(catalog.size()), norms_(catalog.size()) {
        const float centeringScale =
            options.measure == SimilarityMeasure::Pearson ? 1 / std::sqrt(static_cast<float>(rows_.getRowCount())) : 0;
        for (ItemIndex item = 0; item < catalog.size(); ++item) {
            for (const SparseEntry& entry : columns_[item]) {
                centeringTerms_[item] += centeringScale * entry.value;
                norms_[item] += entry.value * entry.value;
            }
            norms_[item] = std::sqrt(std::max(1e-6F, norms_[item] - centeringTerms_[item] * centeringTerms_[item]));
        }
    }

    /// Returns the neighbors of `item` with their positive similarities, sorted by item. `products` is a buffer with
    /// one element for each item, which must be zero on entry and is zero on return.
    std::vector<SparseEntry> findNeighbors(ItemIndex item, std::vector<float>& products) const {
        std::size_t entryCount = 0;
        for (const auto [row, value] : columns_[item]) {
            if (!denseRows_.containsRow(row)) {
                addScaled(products, rows_[row], value);
            }
            entryCount += rows_[row].size();
        }
        denseRows_.accumulateRows(products, columns_[item]);
        products[item] = 0;
        const bool isDense = entryCount * 16 > products.size();
        std::vector<SparseEntry> neighbors =
            isDense ? scanAllItems(item, products) : scanCooccurringItems(item, products);
        std::ranges::sort(neighbors, {}, &SparseEntry::column);
        return neighbors;
    }

private:
    [[gnu::always_inline]] float computeSimilarity(ItemIndex item, std::size_t other, float product) const {
        return (product - centeringTerms_[item] * centeringTerms_[other]) /
               (norms_[item] * norms_[other] + options_.shrinkage);
    }

    /// `getItem` maps an index of `similarities` to its item.
    std::vector<SparseEntry> selectNeighbors(ItemIndex item, std::span<float> similarities, const auto& getItem) const {
        if (options_.isPerCategory) {
            for (std::size_t index = 0; index < similarities.size(); ++index) {
                similarities[index] *= catalog_.getCategory(getItem(index)) == catalog_.getCategory(item) ? 1 : 0;
            }
        }
        std::vector<SparseEntry> neighbors;
        for (const int index : findTopKIndices(similarities, options_.neighborCount, 0)) {
            neighbors.push_back({.column = getItem(index), .value = similarities[index]});
        }
        return neighbors;
    }

    GOESWITH_VECTORIZED void convertToSimilarities(ItemIndex item, std::span<float> products) const {
        float* values = products.data();
#pragma omp simd
        for (std::size_t other = 0; other < products.size(); ++other) {
            values[other] = computeSimilarity(item, other, values[other]);
        }
    }

    std::vector<SparseEntry> scanAllItems(ItemIndex item, std::vector<float>& products) const {
        convertToSimilarities(item, products);
        auto neighbors =
            selectNeighbors(item, products, [](std::size_t index) { return static_cast<ItemIndex>(index); });
        std::ranges::fill(products, 0);
        return neighbors;
    }

    std::vector<SparseEntry> scanCooccurringItems(ItemIndex item, std::vector<float>& products) const {
        std::vector<ItemIndex> candidates;
        std::vector<float> similarities;
        for (const SparseEntry& row : columns_[item]) {
            for (const SparseEntry& other : rows_[row.column]) {
                if (products[other.column] != 0) {
                    candidates.push_back(other.column);
                    similarities.push_back(
                        computeSimilarity(item, other.column, std::exchange(products[other.column], 0)));
                }
            }
        }
        return selectNeighbors(item, similarities, [&](std::size_t index) { return candidates[index]; });
    }

    const Catalog& catalog_;
    ItemKnnOptions options_;
    SparseMatrix rows_;
    SparseMatrix columns_;
    BitMatrix denseRows_;
    /// Each column's sum / √(row count), or 0 for the cosine. Centering two columns subtracts the product of their
    /// terms from their inner product.
    std::vector<float> centeringTerms_;
    /// The L2 norm of each column after centering.
    std::vector<float> norms_;
};

void checkNeighborMemory(const SparseMatrix& rows, ItemIndex itemCount, int neighborCount) {
    double cooccurrenceCount = 0;
    for (std::size_t row = 0; row < rows.getRowCount(); ++row) {
        cooccurrenceCount += static_cast<double>(rows[row].size()) * rows[row].size();
    }
    // The neighbors exist three times at the peak: as lists, as a sparse matrix and as tensors.
    const double entryCount = std::min(cooccurrenceCount, static_cast<double>(itemCount) * neighborCount);
    checkAvailableMemory(3 * sizeof(SparseEntry) * entryCount, "Storing the neighbours", "Lower neighbours.");
}

void fitItemKnn(const FitContext& context, const ItemKnnOptions& options, TrainingResult& result) {
    const Dataset& dataset = context.dataset;
    const bool usesRatings = context.config.isSplitByCustomer() && dataset.getHistory().hasRatings() &&
                             options.measure == SimilarityMeasure::Pearson;
    SparseMatrix rows =
        usesRatings ? buildRatingMatrix(dataset, context.config) : buildCooccurrenceRows(dataset, context.config);
    if (!usesRatings) {
        for (SparseEntry& entry : rows.getEntries()) {
            entry.value = 1;
        }
    }
    rows.removeRowsShorterThan(std::max(1, options.minRowLength));
    checkNeighborMemory(rows, dataset.getCatalog().size(), options.neighborCount);

    const ColumnSimilaritySearch search(dataset.getCatalog(), std::move(rows), options, !usesRatings);
    std::vector<std::vector<SparseEntry>> neighborLists(dataset.getCatalog().size());
    constexpr std::size_t shardCount = 32;
    parallelFor(shardCount, [&](std::size_t shard) {
        std::vector<float> products(neighborLists.size());
        for (std::size_t item = shard; item < neighborLists.size(); item += shardCount) {
            neighborLists[item] = search.findNeighbors(static_cast<ItemIndex>(item), products);
        }
    });
    SparseMatrix neighbors;
    neighbors.reserve(std::transform_reduce(neighborLists.begin(), neighborLists.end(), std::size_t{0}, std::plus(),
                                            std::ranges::size));
    for (const auto& neighborList : neighborLists) {
        neighbors.addRow(neighborList);
    }
    storeSparseMatrix(result.modelFile, itemNeighborsTensor, neighbors);
}

/// A candidate's score is the sum of its similarities to the seed's items.
class ItemKnnRecommender : public Recommender {
public:
    explicit ItemKnnRecommender(const LoadContext& context)
        : dataset_(context.dataset), lastSplit_(context.config.getLastTrainingSplit()),
          neighbors_(context.idMapping.loadSparseMatrix(itemNeighborsTensor, IdMapping::Axis::Items)),
          ratings_(buildRatingMatrix(dataset_, context.config)), baseline_(ratings_, dataset_.getCatalog().size()) {}

    std::unique_ptr<SeedScorer> createScorer(const Seed& seed) const override {
        return std::make_unique<Scorer>(*this, seed);
    }
    bool needsTarget() const override { return false; }
    int getPredictedCriterionCount() const override { return ratings_.getEntries().empty() ? 0 : 1; }

private:
    class Scorer : public SparseScorer {
    public:
        Scorer(const ItemKnnRecommender& model, const Seed& seed)
            : model_(model), customer_(seed.customer),
              seedItems_(getSeedItems(model.dataset_, model.lastSplit_, seed)) {
            std::vector<SparseEntry> contributions;
            for (const ItemIndex item : seedItems_) {
                contributions.append_range(model.neighbors_[item]);
            }
            setScores(std::move(contributions), Aggregation::Sum);
        }

        /// The baseline plus the similarity-weighted mean of the customer's residuals on the neighbors of `item`.
        float predictRating(ItemIndex item, int /*criterion*/) const override {
            constexpr float priorWeight = 0.5F;
            const BaselinePredictor& baseline = model_.baseline_;
            float residualSum = 0;
            float weightSum = priorWeight;
            if (item != noItem && customer_ != noCustomer) {
                for (const auto [neighbor, similarity] : model_.neighbors_[item]) {
                    if (const float rating = findValue(model_.ratings_[customer_], neighbor, NAN);
                        !std::isnan(rating)) {
                        residualSum += similarity * (rating - baseline.predictRating(customer_, neighbor));
                        weightSum += similarity;
                    }
                }
            }
            return baseline.getScale().clamp(baseline.predictRating(customer_, item) + residualSum / weightSum);
        }

        CustomerExplanation explainScore(ItemIndex candidate) const override {
            return {.items = selectTopContributors(
                        seedItems_, [&](ItemIndex item) { return findValue(model_.neighbors_[item], candidate); })};
        }

    private:
        const ItemKnnRecommender& model_;
        CustomerIndex customer_;
        std::vector<ItemIndex> seedItems_;
    };

    Dataset dataset_;
    DataSplit lastSplit_;
    SparseMatrix neighbors_;
    SparseMatrix ratings_;
    BaselinePredictor baseline_;
};

} // namespace

ModelDefinition defineItemKnnModel() {
    ParameterSchema<ItemKnnOptions> schema;
    schema
        .add(&ItemKnnOptions::measure,
             {.key = "measure",
              .label = "Measure",
              .help = "The cosine of two items' binary columns, or Pearson's correlation of their ratings",
              .choices = {"cosine", "pearson"}})
        .add(&ItemKnnOptions::neighborCount, {.key = "neighbours",
                                              .label = "Neighbours",
                                              .help = "The number of neighbours that are stored for each item",
                                              .minValue = 1,
                                              .maxValue = 10'000,
                                              .searchValues = {20, 50, 200}})
        .add(&ItemKnnOptions::shrinkage,
             {.key = "shrinkage",
              .label = "Shrinkage",
              .help = "Added to a similarity's denominator, which lowers those of items with few customers",
              .maxValue = 1e6,
              .searchValues = {0, 5, 20}})
        .add(&ItemKnnOptions::isPerCategory, {.key = "per_category",
                                              .label = "Per category",
                                              .help = "Compare an item only with those of its own category"})
        .add(&ItemKnnOptions::minRowLength, {.key = "engaged",
                                             .label = "Engaged customers",
                                             .help = "Count only customers or baskets with at least this many items",
                                             .maxValue = 100'000});
    return defineClassicModel({.name = "item-knn",
                               .summary = "Items that the same customers or baskets have",
                               .family = ModelDefinition::Family::Neighbors,
                               .requirement = DataRequirement::Baskets},
                              schema, {}, fitItemKnn,
                              [](const LoadContext& context, const ItemKnnOptions& /*options*/) {
                                  return std::make_unique<ItemKnnRecommender>(context);
                              });
}

} // namespace goeswith
