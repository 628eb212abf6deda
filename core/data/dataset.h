#pragma once

#include "core/data/history.h"
#include "core/data/labels.h"
#include "core/math/matrix.h"

#include <memory>
#include <mutex>

namespace goeswith {

/// A workspace's catalog, labels and interactions at one point in time.
struct CatalogSnapshot {
    Catalog catalog;
    /// The labels; see `deriveLabels`.
    ItemPairs pairs;
    /// One row of ascending item indices for each set, followed by one for each order.
    SparseMatrix baskets = {};
    InteractionHistory history = {};
    /// The user's review decisions. They change the training labels, but never the test labels.
    ItemPairs approvedPairs = {};
    ItemPairs rejectedPairs = {};
    /// One element for each row of `baskets`.
    std::vector<BasketSource> basketSources = {};
    /// The contribution to `pairs` of imported pair tables and of links that were set manually on the platform.
    ItemPairs listedPairs = {};

    /// Whether there is a pair, or a basket with at least two items, regardless of categories.
    bool hasCoOccurrences() const { return baskets.getEntries().size() > baskets.getRowCount() || !pairs.empty(); }

    /// A hash of the catalog, labels, history and splits, as 16 hexadecimal digits. It excludes image features and
    /// review decisions. Runs store it, so its definition must not change.
    std::string computeFingerprint() const;
};

/// The image feature vectors of a catalog's items.
struct ImageFeatures {
    /// itemCount x featureCount, with a zero row for an item without a readable image. Empty if no item has one.
    Matrix matrix;
    /// The number of trailing columns that are color histograms. The columns before them are the backbone's output.
    std::size_t colorColumnCount = 0;

    /// Returns an empty span if `item` has no features.
    std::span<const float> getRow(ItemIndex item) const;
    /// The minimum of the cosine similarities of the backbone features and of the color features.
    /// Returns nullopt if either item has no features.
    std::optional<float> computeSimilarity(ItemIndex left, ItemIndex right) const;
    /// The number of items that have features.
    int countItems() const;
};

struct Checkpoints;

/// The data that a model is trained on and recommends from. Copies are cheap, and share the data.
struct Dataset {
    struct ContentHashCache {
        std::once_flag isComputed;
        std::vector<std::uint64_t> values;
    };

    std::shared_ptr<const CatalogSnapshot> snapshot;
    std::shared_ptr<const ImageFeatures> imageFeatures = std::make_shared<ImageFeatures>();
    /// Null except during training.
    const Checkpoints* checkpoints = nullptr;
    std::shared_ptr<ContentHashCache> contentHashCache = std::make_shared<ContentHashCache>();

    /// For each item, a hash of its id and of every field that a network takes as input. Computed on first use.
    std::span<const std::uint64_t> getContentHashes() const;

    const Catalog& getCatalog() const { return snapshot->catalog; }
    const InteractionHistory& getHistory() const { return snapshot->history; }
    const ItemPairs& getPairs() const { return snapshot->pairs; }
};

} // namespace goeswith
