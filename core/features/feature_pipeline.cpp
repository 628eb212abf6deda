#include "core/features/feature_pipeline.h"

#include "core/math/binning.h"
#include "core/math/svd.h"
#include "core/util/error.h"
#include "core/util/strings.h"

#include <format>
#include <set>

namespace goeswith {
namespace {

constexpr std::size_t backboneComponentCount = 128;
constexpr std::size_t colorComponentCount = 64;
constexpr std::size_t textComponentCount = 128;
constexpr float whiteningExponent = 0.5F;
constexpr std::size_t maxFittedImageCount = 20'000;

/// The columns [`offset`, `offset` + `width`) of each item's image features, scaled to unit norm, minus `mean` unless
/// that is empty. The row of an item without an image is zero.
Matrix extractImageBlock(std::span<const ItemContent> contents, std::size_t offset, std::size_t width,
                         const Matrix& mean = {}) {
    Matrix block(contents.size(), width);
    for (std::size_t row = 0; row < contents.size(); ++row) {
        if (!contents[row].imageFeatures.empty()) {
            std::ranges::copy(contents[row].imageFeatures.subspan(offset, width), block.getRow(row).begin());
            normalize(block.getRow(row));
            if (!mean.empty()) {
                addScaled(block.getRow(row), mean.getRow(0), -1);
            }
        }
    }
    return block;
}

/// Copies `source` into `target` at (`firstRow`, `firstColumn`), and scales each copied row to unit norm.
void copyNormalizedRows(const Matrix& source, Matrix& target, std::size_t firstRow, std::size_t firstColumn) {
    for (std::size_t row = 0; row < source.getRowCount(); ++row) {
        const auto targetRow = target.getRow(firstRow + row).subspan(firstColumn, source.getColumnCount());
        std::ranges::copy(source.getRow(row), targetRow.begin());
        normalize(targetRow);
    }
}

} // namespace

std::vector<ItemContent> getItemContents(const Dataset& dataset, std::span<const ItemIndex> items) {
    std::vector<ItemContent> contents;
    contents.reserve(items.size());
    for (const ItemIndex item : items) {
        contents.push_back({.item = &dataset.getCatalog()[item], .imageFeatures = dataset.imageFeatures->getRow(item)});
    }
    return contents;
}

FeaturePipeline::FeaturePipeline(const Dataset& dataset, std::span<const ItemIndex> trainingItems,
                                 FeatureOptions options) {
    const std::vector<ItemContent> contents = getItemContents(dataset, trainingItems);
    if (options.useImage) {
        fitImageBlocks(contents, dataset.imageFeatures->colorColumnCount, options.usePca);
    }
    if (options.useText || (options.useImage && imageBlocks_.empty())) {
        vectorizer_ = TfidfVectorizer(dataset.getCatalog(), trainingItems, options.useText);
    }
    SparseMatrix terms;
    std::set<std::string> categories;
    std::vector<double> prices;
    for (const ItemContent& content : contents) {
        terms.addRow(vectorizer_.transform(*content.item));
        categories.insert(content.item->category);
        if (const auto price = content.item->price) {
            prices.push_back(*price);
        }
    }
    if (getTermCount() > 0) {
        termProjection_ = computeTruncatedSvd(terms, getTermCount(), textComponentCount, whiteningExponent);
    }
    categories_.assign(categories.begin(), categories.end());
    priceEdges_ = computeEqualDepthEdges(std::move(prices), priceBinCount - 1);
}

void FeaturePipeline::fitImageBlocks(std::span<const ItemContent> contents, std::size_t colorColumnCount, bool usePca) {
    const std::size_t stride = 1 + contents.size() / maxFittedImageCount;
    std::vector<ItemContent> sample;
    std::size_t imageCount = 0;
    std::ranges::copy_if(contents, std::back_inserter(sample), [&](const ItemContent& content) {
        return !content.imageFeatures.empty() && imageCount++ % stride == 0;
    });
    if (sample.empty()) {
        return;
    }
    const auto fitBlock = [&](std::size_t offset, std::size_t width, std::size_t componentCount) {
        if (width == 0) {
            return;
        }
        ImageBlock& block = imageBlocks_.emplace_back();
        block.mean = computeColumnMeans(extractImageBlock(sample, offset, width));
        if (usePca) {
            block.projection = computeTruncatedSvd(extractImageBlock(sample, offset, width, block.mean), componentCount,
                                                   whiteningExponent);
        }
    };
    const std::size_t backboneColumnCount = sample.front().imageFeatures.size() - colorColumnCount;
    fitBlock(0, backboneColumnCount, backboneComponentCount);
    fitBlock(backboneColumnCount, colorColumnCount, colorComponentCount);
}

FeaturePipeline::FeaturePipeline(const SafetensorsFile& file) : termProjection_(file.getMatrix("terms.directions")) {
    const Json& stored = file.document.at("features");
    stored.at("vocabulary").get_to(vectorizer_);
    stored.at("categories").get_to(categories_);
    stored.at("price_edges").get_to(priceEdges_);
    for (int block = 0; block < stored.at("photo_blocks").get<int>(); ++block) {
        imageBlocks_.push_back({.mean = file.getMatrix(std::format("photo.{}.mean", block)),
                                .projection = file.getMatrix(std::format("photo.{}.directions", block))});
    }
}

void FeaturePipeline::save(SafetensorsFile& file) const {
    file.document["features"] = {{"vocabulary", vectorizer_},
                                 {"categories", categories_},
                                 {"price_edges", priceEdges_},
                                 {"photo_blocks", imageBlocks_.size()}};
    file.setMatrix("terms.directions", termProjection_);
    for (std::size_t block = 0; block < imageBlocks_.size(); ++block) {
        file.setMatrix(std::format("photo.{}.mean", block), imageBlocks_[block].mean);
        file.setMatrix(std::format("photo.{}.directions", block), imageBlocks_[block].projection);
    }
}

std::size_t FeaturePipeline::getDenseWidth() const {
    std::size_t width = termProjection_.getColumnCount();
    for (const ImageBlock& block : imageBlocks_) {
        width += block.getOutputWidth();
    }
    return width;
}

int FeaturePipeline::findCategoryIndex(const std::string& name) const {
    return findSortedIndex(categories_, name);
}

void FeaturePipeline::transformImages(std::span<const ItemContent> contents, ModelInputs& inputs) const {
    if (imageBlocks_.empty()) {
        return;
    }
    std::size_t expectedLength = 0;
    for (const ImageBlock& block : imageBlocks_) {
        expectedLength += block.mean.getColumnCount();
    }
    for (const ItemContent& content : contents) {
        if (const std::size_t length = content.imageFeatures.size(); length > 0 && length != expectedLength) {
            throw InputError(
                std::format("The image features have length {}, but this run was trained on length {}. Train it again.",
                            length, expectedLength));
        }
    }
    constexpr std::size_t chunkSize = 2048;
    std::size_t inputOffset = 0;
    std::size_t outputOffset = 0;
    for (const ImageBlock& block : imageBlocks_) {
        for (std::size_t first = 0; first < contents.size(); first += chunkSize) {
            const Matrix centered =
                extractImageBlock(contents.subspan(first, std::min(chunkSize, contents.size() - first)), inputOffset,
                                  block.mean.getColumnCount(), block.mean);
            copyNormalizedRows(block.projection.empty() ? centered : multiply(centered, block.projection), inputs.dense,
                               first, outputOffset);
        }
        inputs.blocks.push_back({.offset = outputOffset, .width = block.getOutputWidth()});
        inputOffset += block.mean.getColumnCount();
        outputOffset += block.getOutputWidth();
    }
}

ModelInputs FeaturePipeline::transform(std::span<const ItemContent> contents) const {
    ModelInputs inputs;
    inputs.dense = Matrix(contents.size(), getDenseWidth());
    transformImages(contents, inputs);
    for (const ItemContent& content : contents) {
        const auto price = content.item->price;
        inputs.terms.addRow(vectorizer_.transform(*content.item));
        inputs.categories.push_back(findCategoryIndex(content.item->category));
        inputs.priceBins.push_back(price && !priceEdges_.empty() ? findBin(priceEdges_, *price) : priceBinCount - 1);
    }
    if (!termProjection_.empty()) {
        const std::size_t width = termProjection_.getColumnCount();
        inputs.blocks.push_back({.offset = getDenseWidth() - width, .width = width, .isText = true});
        copyNormalizedRows(multiply(inputs.terms, termProjection_), inputs.dense, 0, inputs.blocks.back().offset);
    }
    return inputs;
}

} // namespace goeswith
