#pragma once

#include "core/data/dataset.h"

namespace goeswith {

/// The subject of a recommendation: a catalog item, an external item given by its content, or a customer.
struct Seed {
    /// `noItem` for an external item or a customer.
    ItemIndex item = noItem;
    Item externalItem = {};
    /// The image features of `externalItem`; empty if it has no image.
    std::vector<float> imageFeatures = {};
    CustomerIndex customer = noCustomer;

    const Item& getItem(const Catalog& catalog) const { return item == noItem ? externalItem : catalog[item]; }
};

enum class SearchMode {
    /// Scores every candidate.
    Exact,
    /// Uses the model's index, and builds it if necessary.
    Index,
    /// Uses the index only if that requires no wait for it to be built.
    IndexIfReady
};

/// An item feature that raises a content-based model's score for a customer.
struct TraitContribution {
    std::string itemTrait;
    /// The customer feature that the weight is specific to; empty if it applies to all customers.
    std::string customerTrait;
};

/// Why a model recommends an item to a customer.
struct CustomerExplanation {
    /// Items from the customer's history, in descending order of contribution.
    std::vector<ItemIndex> items;
    std::vector<TraitContribution> traits;
};

/// Scores candidates for one seed. It caches the computations that all target categories share.
class SeedScorer {
public:
    virtual ~SeedScorer() = default;

    /// One score for each of `candidates`; higher is better, and NaN means that the model has no score. A score does
    /// not depend on the other candidates. `target` is their category, or `noCategory` if they have several.
    virtual std::vector<float> scoreItems(CategoryIndex target, std::span<const ItemIndex> candidates) const = 0;

    /// A subset of the category `target` that is expected to contain its `count` highest-scoring items.
    /// Returns nullopt if the caller must score the whole category.
    virtual std::optional<std::vector<ItemIndex>> retrieveCandidates(CategoryIndex /*target*/, std::size_t /*count*/,
                                                                     SearchMode /*search*/) const {
        return std::nullopt;
    }

    /// For a model with sparse scores, the sorted items that have a score, which are none for an unknown seed.
    /// Null if any item can have a score.
    virtual const std::vector<ItemIndex>* getScorableItems() const { return nullptr; }

    /// The seed customer's predicted rating of `item`, or NaN if the model predicts no ratings. For an unknown
    /// customer or item, and for `noItem`, the prediction falls back to the biases or the mean rating.
    virtual float predictRating(ItemIndex /*item*/, int /*criterion*/) const { return NAN; }

    virtual CustomerExplanation explainScore(ItemIndex /*candidate*/) const { return {}; }
};

/// A trained model that is bound to one dataset. Implementations must be thread-safe.
class Recommender {
public:
    virtual ~Recommender() = default;

    /// The scorer must not outlive this object.
    virtual std::unique_ptr<SeedScorer> createScorer(const Seed& seed) const = 0;

    /// False if scores are comparable across categories, so that the whole catalog can be ranked at once.
    virtual bool needsTarget() const { return true; }

    /// The item embeddings, itemCount x dimension; empty if the model has none.
    virtual MatrixView getCandidateVectors() const { return {}; }

    /// The seed's embedding translated into each of `targets` (paper, section 4), as a `targets.size()` x dimension
    /// matrix. A row's inner product with a row of `getCandidateVectors` is the score before reranking.
    /// Empty if the model has no category translator.
    virtual Matrix translateSeed(const Seed& /*seed*/, std::span<const CategoryIndex> /*targets*/) const { return {}; }

    /// Reduces the latency of later queries for `target`: pages in its data, and builds the index that
    /// `SearchMode::IndexIfReady` uses.
    virtual void warmUpCategory(CategoryIndex /*target*/) const {}
    virtual bool isIndexed(CategoryIndex /*target*/) const { return false; }

    /// The number of criteria that `SeedScorer::predictRating` supports; 0 for a model that only ranks.
    virtual int getPredictedCriterionCount() const { return 0; }
};

} // namespace goeswith
