#include "core/features/tokenizer.h"
#include "core/math/attention.h"
#include "core/util/error.h"
#include "core/vision/backbones/backbone_loaders.h"
#include "core/vision/backbones/frozen_layers.h"

#include <sentencepiece_processor.h>

#include <format>

namespace goeswith {
namespace {

constexpr std::int64_t headWidth = 64;

struct LayerNorm {
    Tensor weight;
    Tensor bias;

    Tensor operator()(const Tensor& tokens) const {
        return at::layer_norm(tokens, {tokens.size(-1)}, weight, bias, 1e-6);
    }
};

/// Builds layers from the tensors of `file` whose names start with `prefix`.
struct WeightReader {
    const SafetensorsFile& file;
    std::string prefix;
    at::TensorOptions options;
    bool useInt8 = false;

    WeightReader withPrefix(const std::string& name) const { return {file, prefix + name, options, useInt8}; }
    WeightReader withoutInt8() const { return {file, prefix, options}; }
    Tensor borrow(const std::string& name) const { return borrowTensor(file, prefix + name); }
    Tensor copyTensor(const std::string& name) const { return borrow(name).to(options, false, true); }
    LayerNorm readLayerNorm(const std::string& name) const {
        return {copyTensor(name + ".weight"), copyTensor(name + ".bias")};
    }

    FrozenLinear readLinear(const std::string& name, const Tensor& scale = at::ones({1})) const {
        return {borrow(name + ".weight") * scale.unsqueeze(1), borrow(name + ".bias") * scale, options, useInt8};
    }

    FrozenLinear readFusedQkv(const std::string& query, const std::string& key, const std::string& value) const {
        const auto concatenate = [&](const char* part) {
            return at::cat({borrow(query + part), borrow(key + part), borrow(value + part)});
        };
        return {concatenate(".weight"), concatenate(".bias"), options, useInt8};
    }

    /// Patches do not overlap, so their convolution is a product with channels-last patches.
    FrozenLinear readPatchProjection(const std::string& name) const {
        return {borrow(name + ".weight").permute({0, 2, 3, 1}).flatten(1), borrow(name + ".bias"), options};
    }
};

Tensor splitIntoPatches(const Tensor& images, std::int64_t patchSize) {
    const std::int64_t count = images.size(2) / patchSize;
    return images.permute({0, 2, 3, 1})
        .reshape({-1, count, patchSize, count, patchSize * 3})
        .transpose(2, 3)
        .reshape({-1, count * count, patchSize * patchSize * 3});
}

Tensor computeAttention(const Tensor& query, const Tensor& key, const Tensor& value) {
    if (!query.is_cpu()) {
        const auto splitHeads = [](const Tensor& tokens) {
            return tokens.unflatten(2, {-1, headWidth}).transpose(1, 2);
        };
        return at::scaled_dot_product_attention(splitHeads(query), splitHeads(key), splitHeads(value))
            .transpose(1, 2)
            .flatten(2);
    }
    TORCH_CHECK(query.size(2) == key.size(2) && key.sizes() == value.sizes(), "computeAttention: query ", query.sizes(),
                ", key ", key.sizes(), " and value ", value.sizes(), " do not match.");
    const std::array tensors{query.to(at::kFloat), key.to(at::kFloat), value.to(at::kFloat), at::empty(query.sizes())};
    for (std::int64_t image = 0; image < query.size(0); ++image) {
        for (std::int64_t offset = 0; offset + headWidth <= query.size(2); offset += headWidth) {
            const auto getHead = [&](const Tensor& tokens) {
                return AttentionHeadRows(tokens.data_ptr<float>() + image * tokens.stride(0) + offset, tokens.size(1),
                                         tokens.stride(1));
            };
            computeHeadAttention(getHead(tensors[0]), getHead(tensors[1]), getHead(tensors[2]), headWidth,
                                 getHead(tensors[3]));
        }
    }
    return tensors[3].to(query.dtype());
}

struct TransformerBlock {
    LayerNorm attentionNorm;
    FrozenLinear queryKeyValue;
    FrozenLinear attentionOut;
    LayerNorm feedForwardNorm;
    FrozenLinear feedForwardIn;
    FrozenLinear feedForwardOut;
};

struct Transformer {
    std::vector<TransformerBlock> blocks;
    LayerNorm finalNorm;
    Activation activation = Activation::Gelu;

    Tensor operator()(Tensor tokens) const {
        for (const TransformerBlock& block : blocks) {
            const auto parts = block.queryKeyValue(block.attentionNorm(tokens)).chunk(3, 2);
            tokens = block.attentionOut.addToResidual(tokens, computeAttention(parts[0], parts[1], parts[2]));
            tokens = block.feedForwardOut.addToResidual(tokens,
                                                        block.feedForwardIn(block.feedForwardNorm(tokens), activation));
        }
        return finalNorm(tokens);
    }
};

constexpr int layerCount = 12;

class Dinov2 : public ImageEncoder {
public:
    explicit Dinov2(const WeightReader& weights)
        : options_(weights.options), patches_(weights.readPatchProjection("embeddings.patch_embeddings.projection")) {
        const Tensor positionEmbeddings = weights.borrow("embeddings.position_embeddings");
        const Tensor grid = positionEmbeddings.slice(1, 1).unflatten(1, {37, 37}).permute({0, 3, 1, 2});
        const Tensor resized = at::upsample_bicubic2d(grid, {imageSize / patchSize, imageSize / patchSize}, false);
        positions_ = resized.flatten(2).transpose(1, 2).contiguous().to(options_);
        classToken_ = (weights.borrow("embeddings.cls_token") + positionEmbeddings.slice(1, 0, 1)).to(options_);
        for (int index = 0; index < layerCount; ++index) {
            const WeightReader layer = weights.withPrefix(std::format("encoder.layer.{}.", index));
            // The first block's MLP loses too much accuracy in int8.
            const WeightReader feedForwardWeights = index == 0 ? layer.withoutInt8() : layer;
            transformer_.blocks.push_back(
                {layer.readLayerNorm("norm1"),
                 layer.withPrefix("attention.attention.").readFusedQkv("query", "key", "value"),
                 layer.readLinear("attention.output.dense", layer.borrow("layer_scale1.lambda1")),
                 layer.readLayerNorm("norm2"), feedForwardWeights.readLinear("mlp.fc1"),
                 feedForwardWeights.readLinear("mlp.fc2", layer.borrow("layer_scale2.lambda1"))});
        }
        transformer_.finalNorm = weights.readLayerNorm("layernorm");
    }

    Matrix embed(std::span<const Image> images) const override {
        const c10::InferenceMode inference;
        const Tensor batch =
            preprocessImages(images, imageSize, {0.485F, 0.456F, 0.406F}, {0.229F, 0.224F, 0.225F}, options_);
        const Tensor patches = patches_.addToResidual(positions_, splitIntoPatches(batch, patchSize));
        const Tensor tokens =
            transformer_(at::cat({classToken_.expand({batch.size(0), 1, -1}), patches}, 1)).to(at::kFloat);
        return copyToMatrix(at::cat({tokens.select(1, 0), tokens.slice(1, 1).mean(1)}, 1));
    }

private:
    static constexpr int imageSize = 140;
    static constexpr int patchSize = 14;

    at::TensorOptions options_;
    FrozenLinear patches_;
    Tensor positions_;
    Tensor classToken_;
    Transformer transformer_;
};

Transformer readSiglipTransformer(const WeightReader& weights, const std::string& finalNorm) {
    Transformer transformer{{}, weights.readLayerNorm(finalNorm), Activation::GeluTanh};
    for (int index = 0; index < layerCount; ++index) {
        const WeightReader layer = weights.withPrefix(std::format("encoder.layers.{}.", index));
        transformer.blocks.push_back({layer.readLayerNorm("layer_norm1"),
                                      layer.withPrefix("self_attn.").readFusedQkv("q_proj", "k_proj", "v_proj"),
                                      layer.readLinear("self_attn.out_proj"), layer.readLayerNorm("layer_norm2"),
                                      layer.readLinear("mlp.fc1"), layer.readLinear("mlp.fc2")});
    }
    return transformer;
}

class Siglip : public ImageEncoder {
public:
    explicit Siglip(const WeightReader& weights)
        : options_(weights.options), patches_(weights.readPatchProjection("embeddings.patch_embedding")),
          positions_(weights.copyTensor("embeddings.position_embedding.weight")),
          transformer_(readSiglipTransformer(weights, "post_layernorm")) {
        const WeightReader head = weights.withPrefix("head.");
        const Tensor weight = head.borrow("attention.in_proj_weight");
        const Tensor bias = head.borrow("attention.in_proj_bias");
        const std::int64_t width = weight.size(1);
        probe_ = at::linear(head.borrow("probe"), weight.slice(0, 0, width), bias.slice(0, 0, width)).to(options_);
        pool_ = {{},
                 {weight.slice(0, width), bias.slice(0, width), options_},
                 head.readLinear("attention.out_proj"),
                 head.readLayerNorm("layernorm"),
                 head.readLinear("mlp.fc1"),
                 head.readLinear("mlp.fc2")};
    }

    Matrix embed(std::span<const Image> images) const override {
        const c10::InferenceMode inference;
        const Tensor batch = preprocessImages(images, 224, {0.5F, 0.5F, 0.5F}, {0.5F, 0.5F, 0.5F}, options_);
        const auto parts =
            pool_.queryKeyValue(transformer_(patches_.addToResidual(positions_, splitIntoPatches(batch, 16))))
                .chunk(2, 2);
        const Tensor pooled =
            pool_.attentionOut(computeAttention(probe_.repeat({batch.size(0), 1, 1}), parts[0], parts[1]));
        return copyToMatrix(
            pool_.feedForwardOut
                .addToResidual(pooled, pool_.feedForwardIn(pool_.feedForwardNorm(pooled), transformer_.activation))
                .flatten(1));
    }

private:
    at::TensorOptions options_;
    FrozenLinear patches_;
    Tensor positions_;
    Transformer transformer_;
    /// The pooling head's one query, already projected.
    Tensor probe_;
    TransformerBlock pool_;
};

class SiglipText : public TextEncoder {
public:
    SiglipText(const WeightReader& weights, std::string_view vocabulary)
        : tokenEmbeddings_(weights.copyTensor("embeddings.token_embedding.weight")),
          positions_(weights.copyTensor("embeddings.position_embedding.weight")),
          transformer_(readSiglipTransformer(weights, "final_layer_norm")), head_(weights.readLinear("head")) {
        if (!tokenizer_.LoadFromSerializedProto(vocabulary).ok()) {
            throw InputError("SigLIP's tokenizer file is not a valid SentencePiece model.");
        }
    }

    Matrix embed(const std::vector<std::string>& texts) const override {
        const c10::InferenceMode inference;
        const std::int64_t length = positions_.size(0);
        std::vector<int> tokens;
        for (const std::string& text : texts) {
            // The model was trained on lower-case text without punctuation, padded with its end token.
            std::string normalizedText;
            for (const std::string& word : tokenizeText(text)) {
                normalizedText += word + ' ';
            }
            std::vector<int> row = tokenizer_.EncodeAsIds(normalizedText);
            row.resize(length - 1, tokenizer_.eos_id());
            row.push_back(tokenizer_.eos_id());
            tokens.insert(tokens.end(), row.begin(), row.end());
        }
        const Tensor indices = at::tensor(tokens).view({-1, length}).to(tokenEmbeddings_.device());
        return copyToMatrix(
            head_(transformer_(at::embedding(tokenEmbeddings_, indices) + positions_).select(1, -1).contiguous()));
    }

private:
    sentencepiece::SentencePieceProcessor tokenizer_;
    Tensor tokenEmbeddings_;
    Tensor positions_;
    Transformer transformer_;
    FrozenLinear head_;
};

} // namespace

std::unique_ptr<ImageEncoder> loadDinov2(std::string_view weights, Precision precision) {
    return std::make_unique<Dinov2>(WeightReader{
        SafetensorsFile::parse(weights), "",
        getInferenceOptions(canUseInt8(precision) ? Precision::Float32 : precision), canUseInt8(precision)});
}

std::unique_ptr<ImageEncoder> loadSiglip(std::string_view weights, Precision precision) {
    constexpr auto prefix = "vision_model.";
    return std::make_unique<Siglip>(
        WeightReader{SafetensorsFile::parse(weights, prefix), prefix, getInferenceOptions(precision)});
}

std::unique_ptr<TextEncoder> loadSiglipText(std::string_view weights, std::string_view vocabulary) {
    constexpr auto prefix = "text_model.";
    return std::make_unique<SiglipText>(
        WeightReader{SafetensorsFile::parse(weights, prefix), prefix, getInferenceOptions(Precision::Native)},
        vocabulary);
}

} // namespace goeswith
