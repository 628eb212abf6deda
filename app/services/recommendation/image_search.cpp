#include "app/services/recommendation/image_search.h"

#include "app/network/hub_client.h"
#include "app/workspace/image_embedding.h"
#include "core/math/top_k.h"
#include "core/models/registry/torch_module.h"
#include "core/util/error.h"

#include <cmath>

namespace goeswith {
namespace {

constexpr std::size_t votingNeighborCount = 15;
/// The weight of the similarity to a category's name, relative to the log of its votes.
constexpr float nameSimilarityWeight = 30;

/// Returns the cosine similarity of `vector` to the first `vector.size()` features of each item, or -1 for an item
/// without an image.
std::vector<float> computeImageSimilarities(const ImageFeatures& images, std::span<const float> vector) {
    std::vector<float> cosines(images.matrix.getRowCount());
    const float norm = std::sqrt(dot(vector, vector));
    for (std::size_t item = 0; item < cosines.size(); ++item) {
        const auto itemVector = images.matrix.getRow(item).first(vector.size());
        const float normProduct = norm * std::sqrt(dot(itemVector, itemVector));
        cosines[item] = normProduct > 0 ? dot(vector, itemVector) / normProduct : -1;
    }
    return cosines;
}

const Backbone& findQueryBackbone(const std::string& name) {
    if (name == importedBackboneName) {
        throw InputError("This run reads imported features, which cannot be computed for a new photo.");
    }
    return findBackbone(name);
}

/// A run without image input still needs features to predict the category of an external image.
std::string getQueryBackboneName(const TrainingConfig& config) {
    return config.usesImages() ? config.getBackboneName() : "colour";
}

} // namespace

std::vector<float> ImageSearch::computeFeatures(const Path& imageFile, const std::string& backboneName,
                                                const ProgressCallbacks& callbacks) {
    const Backbone& queryBackbone = findQueryBackbone(backboneName);
    const auto image = loadImage(imageFile, queryBackbone.imageSize);
    if (!image) {
        throw InputError(imageFile.string() + ": The file is missing, is not a readable image, or is over the limit "
                                              "of 200 MB or 120 million pixels.");
    }
    const std::scoped_lock lock(mutex_);
    auto& network = imageEncoders_[backboneName];
    if (!network) {
        network = loadImageEncoder(queryBackbone, context_->getDirectory(), callbacks);
    }
    const Matrix features = queryBackbone.computeFeatures(network.get(), {&*image, 1});
    return {features.getValues().begin(), features.getValues().end()};
}

Seed ImageSearch::makeSeed(const Path& imageFile, const std::string& category, const TrainingConfig& config,
                           const ProgressCallbacks& callbacks) {
    if (config.usesImages() && context_->getData().getDisabledReason(setting::image)) {
        throw InputError("This catalog has no photos, so its runs cannot read one.");
    }
    // Computed first, because GCC 16.2 destroys a nested braced aggregate twice if a later initializer throws.
    std::vector<float> features = computeFeatures(imageFile, getQueryBackboneName(config), callbacks);
    return {.item = noItem,
            .externalItem = Item{.category = category, .image = imageFile.string()},
            .imageFeatures = std::move(features)};
}

CategoryIndex ImageSearch::predictCategory(std::span<const float> features, const std::string& backboneName,
                                           DataSplit lastSplit) {
    const Catalog& catalog = context_->getCatalog();
    const auto images = context_->getFeatureProvider().getFeatures(backboneName);
    // Color histograms predict the category poorly, so they are used only if there are no network features.
    const std::size_t learnedFeatureCount = features.size() - images->colorColumnCount;
    std::vector<float> cosines =
        computeImageSimilarities(*images, learnedFeatureCount > 0 ? features.first(learnedFeatureCount) : features);
    for (ItemIndex item = 0; item < std::ssize(cosines); ++item) {
        if (catalog[item].split > lastSplit || catalog.getCategory(item) == noCategory) {
            cosines[item] = -1;
        }
    }
    const std::vector<int> nearest = findTopKIndices(cosines, votingNeighborCount);
    if (nearest.empty() || cosines[nearest[0]] <= -1) {
        return noCategory;
    }
    std::vector<float> votes(catalog.getCategoryCount(), 1e-3F);
    for (std::size_t rank = 0; rank < nearest.size() && cosines[nearest[rank]] > -1; ++rank) {
        votes[catalog.getCategory(nearest[rank])] += 1.0F / static_cast<float>(rank + 2);
    }
    std::ranges::transform(votes, votes.begin(), [](float vote) { return std::log(vote); });
    if (backboneName == textSearchBackboneName) {
        addScaled(votes, computeCategoryNameSimilarities(features), nameSimilarityWeight);
    }
    return findTopKIndices(votes, 1).front();
}

CategoryIndex ImageSearch::predictCategory(const Seed& seed, const TrainingConfig& config) {
    const CategoryIndex category = predictCategory(seed.imageFeatures, getQueryBackboneName(config));
    if (category == noCategory) {
        throw InputError("The photo's category cannot be predicted, because no item has both a photo and a category.");
    }
    return category;
}

CategoryIndex ImageSearch::predictCategoryByName(std::span<const float> features) {
    return findTopKIndices(computeCategoryNameSimilarities(features), 1).at(0);
}

std::vector<float> ImageSearch::computeCategoryNameSimilarities(std::span<const float> features) {
    const std::scoped_lock lock(mutex_);
    if (categoryNameEmbeddings_.empty()) {
        std::vector<std::string> texts;
        for (CategoryIndex category = 0; category < context_->getCatalog().getCategoryCount(); ++category) {
            const std::string& path = context_->getCatalog().getCategoryName(category);
            texts.push_back("a product photo of " + path.substr(path.rfind('>') + 1));
        }
        categoryNameEmbeddings_ = embedTexts(texts);
    }
    std::vector<float> image(features.begin(), features.begin() + categoryNameEmbeddings_.getColumnCount());
    normalize(image);
    const Matrix cosines = multiply(categoryNameEmbeddings_, MatrixView(image.data(), image.size(), 1));
    return {cosines.getValues().begin(), cosines.getValues().end()};
}

Matrix ImageSearch::embedTexts(const std::vector<std::string>& texts) {
    const std::scoped_lock lock(mutex_);
    if (!textEncoder_) {
        textEncoder_ = getTorchModule().loadTextEncoder(
            obtainHubFile(findBackbone(textSearchBackboneName).weights, context_->getDirectory(), {}),
            obtainHubFile(getTokenizerFile(), context_->getDirectory(), {}));
    }
    Matrix vectors = textEncoder_->embed(texts);
    for (std::size_t row = 0; row < vectors.getRowCount(); ++row) {
        normalize(vectors.getRow(row));
    }
    return vectors;
}

std::vector<ItemIndex> ImageSearch::searchByText(const std::string& text, std::size_t count) {
    const std::vector<float> cosines = computeImageSimilarities(
        *context_->getFeatureProvider().getFeatures(textSearchBackboneName), embedTexts({text}).getRow(0));
    std::vector<ItemIndex> items = findTopKIndices(cosines, count);
    std::erase_if(items, [&](ItemIndex item) { return cosines[item] <= -1; });
    return items;
}

} // namespace goeswith
