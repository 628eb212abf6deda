#include "core/models/neural/item_encoder.h"

#include "core/math/target_clones.h"
#include "core/util/error.h"

namespace goeswith {
namespace {

/// The probability that dropout hides an item's whole image, text or price.
constexpr float missingInputRate = 0.1F;

/// target = unitVectorScale × dropout(source). The mask hashes a counter, which vectorizes; a generator does not.
GOESWITH_VECTORIZED void copyWithDropout(const float* source, float* target, std::uint32_t size, float dropoutRate,
                                         std::uint32_t salt) {
    const auto threshold = static_cast<std::uint32_t>(dropoutRate * 0x1p32);
    const float scale = unitVectorScale / (1 - dropoutRate);
#pragma omp simd
    for (std::uint32_t index = 0; index < size; ++index) {
        std::uint32_t bits = (salt + index) * 0x9e3779b1U;
        bits = (bits ^ (bits >> 15U)) * 0x85ebca6bU;
        bits = (bits ^ (bits >> 13U)) * 0xc2b2ae35U;
        target[index] = source[index] * (bits >= threshold ? scale : 0);
    }
}

} // namespace

ItemEncoderImpl::ItemEncoderImpl(const NetworkOptions& options, const InputShape& shape)
    : dropoutRate_(options.useDropout ? options.dropoutRate : 0) {
    int fusionInputSize = 0;
    if (shape.denseWidth > 0) {
        image_ = register_module("photo", Mlp(shape.denseWidth, options.hiddenSize, options.embeddingSize));
        fusionInputSize += options.embeddingSize;
        if (options.useSkipConnections) {
            shortcut_ = register_module("shortcut", torch::nn::Linear(shape.denseWidth, options.embeddingSize));
        }
    }
    if (options.useCategory) {
        category_ = register_module("category", EmbeddingTable(shape.categoryCount, attributeEmbeddingSize, 0.2F));
        fusionInputSize += attributeEmbeddingSize;
    }
    if (options.usePrice) {
        price_ = register_module("price", EmbeddingTable(FeaturePipeline::priceBinCount, attributeEmbeddingSize, 0.2F));
        fusionInputSize += attributeEmbeddingSize;
    }
    if (options.useWordEmbeddings && shape.termCount > 0) {
        words_ = register_module("words", EmbeddingTable(shape.termCount, options.embeddingSize, 0.0F));
    }
    if (fusionInputSize == 0) {
        throw InputError("No input is left. Switch the photo, the price or the category on.");
    }
    fusion_ = register_module("fusion", Mlp(fusionInputSize, options.hiddenSize, options.embeddingSize));
}

ItemEncoderImpl::InputBatch ItemEncoderImpl::gatherInputs(const ModelInputs& inputs, std::span<const int> rows,
                                                          Random* random) const {
    const float dropoutRate = random != nullptr ? dropoutRate_ : 0;
    const auto isDropped = [&](float probability) { return dropoutRate > 0 && random->nextBernoulli(probability); };
    const std::size_t width = inputs.dense.getColumnCount();
    InputBatch batch{.dense = at::zeros({std::ssize(rows), static_cast<std::int64_t>(width)})};
    auto* denseRow = batch.dense.data_ptr<float>();
    for (const int row : rows) {
        const bool hidesImage = isDropped(missingInputRate);
        const bool hidesText = !hidesImage && inputs.blocks.size() > 1 && isDropped(missingInputRate);
        for (const InputBlock& block : inputs.blocks) {
            if (!(block.isText ? hidesText : hidesImage)) {
                copyWithDropout(inputs.dense.getRow(row).data() + block.offset, denseRow + block.offset, block.width,
                                dropoutRate, dropoutRate > 0 ? static_cast<std::uint32_t>(random->nextUint64()) : 0);
            }
        }
        denseRow += width;
        for (const auto [term, weight] : words_ && !hidesText ? inputs.terms[row] : SparseRow()) {
            if (!isDropped(dropoutRate)) {
                batch.terms.addEntry(term, weight * unitVectorScale / (1 - dropoutRate));
            }
        }
        batch.terms.endRow();
        batch.categories.push_back(inputs.categories[row]);
        batch.priceBins.push_back(isDropped(missingInputRate) ? FeaturePipeline::priceBinCount - 1
                                                              : inputs.priceBins[row]);
    }
    return batch;
}

Tensor ItemEncoderImpl::forward(const ModelInputs& inputs, std::span<const int> rows, Random* random) {
    InputBatch batch = gatherInputs(inputs, rows, random);
    std::vector<Tensor> fusionInputs;
    if (image_) {
        fusionInputs.push_back(image_(batch.dense));
    }
    if (category_) {
        fusionInputs.push_back(category_(batch.categories));
    }
    if (price_) {
        fusionInputs.push_back(price_(batch.priceBins));
    }
    Tensor vectors = fusion_(at::cat(fusionInputs, 1));
    if (shortcut_) {
        vectors += shortcut_(batch.dense);
    }
    if (words_) {
        vectors += words_->sumBags(std::move(batch.terms));
    }
    return normalizeRows(vectors);
}

} // namespace goeswith
