#pragma once

#include "core/math/matrix.h"
#include "core/vision/image.h"

#include <string>

namespace goeswith {

/// A file in a Hugging Face repository.
struct HubFile {
    std::string repository;
    std::string revision;
    std::string name;
    /// If empty, a download is verified against the checksum that the hub reports.
    std::string sha256;
};

enum class Precision {
    /// The fastest of int8, bfloat16 and float32 that the network and the CPU support.
    Native,
    Float32
};

/// A frozen, pretrained image network. Thread-safe.
class ImageEncoder {
public:
    virtual ~ImageEncoder() = default;
    /// Returns [images.size(), Backbone::networkFeatureCount].
    virtual Matrix embed(std::span<const Image> images) const = 0;
};

/// SigLIP's text tower, which embeds text in the space of the `siglip` backbone's network features.
class TextEncoder {
public:
    virtual ~TextEncoder() = default;
    /// Returns a row for each text.
    virtual Matrix embed(const std::vector<std::string>& texts) const = 0;
};

/// An image feature extractor: a pretrained network's output, color histograms, or both in that order.
struct Backbone {
    enum class Architecture { None, Dinov2, ResNet, Siglip };

    std::string name;
    std::string summary;
    Architecture architecture = Architecture::None;
    /// Images are resized to a square of this side length, regardless of their aspect ratio.
    int imageSize = 0;
    std::size_t networkFeatureCount = 0;
    bool hasColorHistogram = false;
    HubFile weights = {};

    bool hasNetwork() const { return architecture != Architecture::None; }
    std::size_t getFeatureCount() const { return networkFeatureCount + (hasColorHistogram ? colorFeatureCount : 0); }
    /// Identifies everything that the features depend on.
    std::string getCacheKey() const;
    /// Returns [images.size(), getFeatureCount()]. `network` is null unless `hasNetwork`.
    Matrix computeFeatures(const ImageEncoder* network, std::span<const Image> images) const;
};

inline constexpr auto textSearchBackboneName = "siglip";

const std::vector<Backbone>& getBackbones();
/// Throws InputError if there is no backbone `name`.
const Backbone& findBackbone(std::string_view name);
/// The SentencePiece model of `TextEncoder`.
HubFile getTokenizerFile();

} // namespace goeswith
