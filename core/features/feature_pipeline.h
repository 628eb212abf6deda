#pragma once

#include "core/data/dataset.h"
#include "core/features/tfidf_vectorizer.h"
#include "core/serialization/safetensors_file.h"

namespace goeswith {

/// A non-owning reference to the side information of an item, which need not be in a catalog.
struct ItemContent {
    const Item* item = nullptr;
    /// Empty if the item has no image.
    std::span<const float> imageFeatures;
};

std::vector<ItemContent> getItemContents(const Dataset& dataset, std::span<const ItemIndex> items);

/// The columns [offset, offset + width) of `ModelInputs::dense`. In each row they have unit norm, or are zero if the
/// item lacks this input.
struct InputBlock {
    std::size_t offset = 0;
    std::size_t width = 0;
    bool isText = false;
};

/// The inputs of the item encoder (paper, section 4), with one row or element for each item.
struct ModelInputs {
    /// itemCount x `FeaturePipeline::getDenseWidth()`: the image blocks, then the projected TF-IDF block.
    Matrix dense;
    std::vector<InputBlock> blocks;
    /// The TF-IDF weights, itemCount x `FeaturePipeline::getTermCount()`.
    SparseMatrix terms;
    /// Results of `FeaturePipeline::findCategoryIndex`.
    std::vector<int> categories;
    /// In [0, `FeaturePipeline::priceBinCount`); the last bin means that the price is unknown.
    std::vector<int> priceBins;
};

struct FeatureOptions {
    bool useImage = true;
    /// Use titles and attributes. If false, titles are still used when `useImage` is set but no item has an image.
    bool useText = false;
    /// Reduce the image features to their principal components.
    bool usePca = false;
};

/// Transforms item content into `ModelInputs`. Its PCA, TF-IDF, category and price tables are fitted on the training
/// items only.
class FeaturePipeline {
public:
    static constexpr int priceBinCount = 21;

    FeaturePipeline(const Dataset& dataset, std::span<const ItemIndex> trainingItems, FeatureOptions options);
    /// Loads a pipeline that `save` wrote.
    explicit FeaturePipeline(const SafetensorsFile& file);
    void save(SafetensorsFile& file) const;

    /// Throws InputError if the image features have a different length than during fitting.
    ModelInputs transform(std::span<const ItemContent> contents) const;

    std::size_t getDenseWidth() const;
    std::size_t getTermCount() const { return vectorizer_.size(); }
    /// The number of training categories, plus 1 for unknown categories.
    int getCategoryCount() const { return static_cast<int>(categories_.size()) + 1; }
    /// The index of `name` in `getCategories()`, or `getCategoryCount()` - 1 if it is unknown.
    int findCategoryIndex(const std::string& name) const;
    /// The sorted category names of the training items.
    const std::vector<std::string>& getCategories() const { return categories_; }

private:
    /// The transform of one range of image feature columns: the backbone's output or the color histograms.
    struct ImageBlock {
        /// 1 x inputWidth.
        Matrix mean;
        /// inputWidth x outputWidth; empty without PCA.
        Matrix projection;

        std::size_t getOutputWidth() const {
            return projection.empty() ? mean.getColumnCount() : projection.getColumnCount();
        }
    };

    void fitImageBlocks(std::span<const ItemContent> contents, std::size_t colorColumnCount, bool usePca);
    void transformImages(std::span<const ItemContent> contents, ModelInputs& inputs) const;

    std::vector<ImageBlock> imageBlocks_;
    TfidfVectorizer vectorizer_;
    /// termCount x textComponentCount.
    Matrix termProjection_;
    std::vector<std::string> categories_;
    std::vector<double> priceEdges_;
};

} // namespace goeswith
