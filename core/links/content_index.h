#pragma once

#include "core/features/feature_pipeline.h"
#include "core/ranking/recommender.h"
#include "core/search/category_search.h"

namespace goeswith {

/// An item's content, encoded with the vocabularies and projections of one `ContentIndex`.
struct EncodedItem {
    CategoryIndex category = noCategory;
    /// 0 if the price is unknown.
    float price = 0;
    /// Unit-length TF-IDF rows, of the title with the attributes and of the title alone.
    std::vector<SparseEntry> terms;
    std::vector<SparseEntry> titleTerms;
    /// The principal components of the image features; empty without an image.
    std::vector<float> image;
    /// For each of `ContentIndex::getAttributeNames`, the index of the item's value, or -1 if it has none.
    std::vector<int> attributeValues;
};

/// The nearest neighbors of one item by content.
struct ContentNeighbors {
    /// The most similar items of any category, with their similarity from 0 to 1, most similar first.
    std::vector<SparseEntry> similar;
    /// The items of other categories that share the most rare terms, with their cosine, highest first.
    std::vector<SparseEntry> related;
};

/// Converts a similarity to a weight, similarity⁴, which concentrates the weight on the nearest neighbors.
inline float applyKernel(float similarity) {
    return similarity * similarity * similarity * similarity;
}

/// The encoded content of a catalog's items, with nearest-neighbor search. It is independent of orders, so all training
/// folds share one index. Thread-safe.
class ContentIndex {
public:
    /// Includes the three attributes that are derived from the category and the id.
    static constexpr std::size_t maxAttributeCount = 12;

    /// Pass `LinkModel::attributeNames` to reproduce the feature columns of a stored model. Without `attributeNames`,
    /// the most frequent attributes are selected.
    explicit ContentIndex(Dataset dataset, const std::optional<std::vector<std::string>>& attributeNames = {});

    const Dataset& getDataset() const { return dataset_; }
    const Catalog& getCatalog() const { return dataset_.getCatalog(); }
    const EncodedItem& operator[](ItemIndex item) const { return contents_[item]; }
    /// See `findServiceProducts`.
    bool isService(ItemIndex item) const { return isService_[item]; }
    /// Whether `item` has `category`. False for `noCategory` and in a catalog with one category, because neither
    /// implies that two items are substitutes.
    bool isSameCategory(CategoryIndex category, ItemIndex item) const {
        return category != noCategory && getCatalog().getCategoryCount() > 1 &&
               getCatalog().getCategory(item) == category;
    }
    const std::vector<std::string>& getAttributeNames() const { return attributeNames_; }
    std::size_t getTermCount() const { return vectorizer_.size(); }
    std::size_t getTitleTermCount() const { return titleVectorizer_.size(); }
    std::string getTermText(int term) const { return vectorizer_.getTermText(term); }
    /// The items that contain `term`, with its TF-IDF weight in each.
    SparseRow getPostings(int term) const { return postings_[term]; }
    /// The size of `EncodedItem::image`. Its last `getColorWidth` elements describe color, and the others shape.
    std::size_t getImageWidth() const { return imageFeatures_.getColumnCount(); }
    std::size_t getColorWidth() const { return colorWidth_; }

    EncodedItem encodeExternalItem(const Seed& seed) const;
    /// Computes the neighbors on first use and caches them.
    const ContentNeighbors& getNeighbors(ItemIndex item) const;
    /// `queryItem` is the catalog item that has `content` and is excluded from the result, or `noItem`.
    ContentNeighbors findNeighbors(const EncodedItem& content, ItemIndex queryItem) const;

private:
    struct LazyNeighbors {
        std::once_flag isComputed;
        ContentNeighbors neighbors;
    };

    void reduceImageFeatures();
    EncodedItem encodeItem(const Item& item, std::span<const float> image) const;

    Dataset dataset_;
    std::vector<bool> isService_;
    TfidfVectorizer vectorizer_;
    TfidfVectorizer titleVectorizer_;
    std::vector<std::string> attributeNames_;
    /// For each attribute, its sorted values.
    std::vector<std::vector<std::string>> attributeValues_;
    std::optional<FeaturePipeline> imagePipeline_;
    Matrix imageFeatures_;
    std::size_t colorWidth_ = 0;
    std::unique_ptr<CategorySearch> imageSearch_;
    std::vector<EncodedItem> contents_;
    SparseMatrix postings_;
    mutable std::vector<LazyNeighbors> neighbors_;
};

} // namespace goeswith
