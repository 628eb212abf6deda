#pragma once

#include "app/workspace/workspace_context.h"
#include "core/vision/backbone.h"

namespace goeswith {

/// Runs the queries that need a backbone network at query time: features and category of an external image, and text
/// search over the catalog's images. Networks are loaded on first use and kept. Thread-safe.
class ImageSearch {
public:
    explicit ImageSearch(std::shared_ptr<const WorkspaceContext> context) : context_(std::move(context)) {}

    /// Throws InputError if `imageFile` cannot be decoded or `backboneName` is `importedBackboneName`.
    std::vector<float> computeFeatures(const Path& imageFile, const std::string& backboneName,
                                       const ProgressCallbacks& callbacks = {});
    /// Returns an external seed with the image features that `config` reads.
    Seed makeSeed(const Path& imageFile, const std::string& category, const TrainingConfig& config,
                  const ProgressCallbacks& callbacks = {});

    /// Classifies `features` by a rank-weighted vote of the nearest catalog images in splits up to `lastSplit`. For the
    /// `siglip` backbone, the similarity to each category's name is added. Returns `noCategory` if no item can vote.
    CategoryIndex predictCategory(std::span<const float> features, const std::string& backboneName,
                                  DataSplit lastSplit = DataSplit::Test);
    /// Classifies a seed from `makeSeed`. Throws InputError if no item has both an image and a category.
    CategoryIndex predictCategory(const Seed& seed, const TrainingConfig& config);
    /// Classifies `siglip` features by the category names alone (zero-shot).
    CategoryIndex predictCategoryByName(std::span<const float> features);
    /// Returns up to `count` items whose images are most similar to `text` in the `siglip` embedding space.
    std::vector<ItemIndex> searchByText(const std::string& text, std::size_t count);

private:
    /// Returns one unit-length row for each text.
    Matrix embedTexts(const std::vector<std::string>& texts);
    std::vector<float> computeCategoryNameSimilarities(std::span<const float> features);

    std::shared_ptr<const WorkspaceContext> context_;
    std::recursive_mutex mutex_;
    std::map<std::string, std::unique_ptr<ImageEncoder>> imageEncoders_;
    std::unique_ptr<TextEncoder> textEncoder_;
    Matrix categoryNameEmbeddings_;
};

} // namespace goeswith
