#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace goeswith {

/// A decoded 8-bit RGB image.
struct Image {
    int width = 0;
    int height = 0;
    /// `height` x `width` x 3, row-major without padding.
    std::vector<std::uint8_t> pixels;
};

/// Decodes `bytes`, applies the EXIF orientation, and composites transparency onto white. A large JPEG is decoded at
/// 1/2, 1/4 or 1/8 scale if both sides remain at least 2 * `minSideLength` pixels.
/// Returns nullopt if `bytes` is not a supported image or decodes to more than 120 million pixels.
std::optional<Image> decodeImage(std::string_view bytes, int minSideLength);

/// Downscales `image` so that neither side exceeds `maxSideLength` pixels, preserving the aspect ratio.
Image shrinkToFit(const Image& image, int maxSideLength);

std::string encodeJpeg(const Image& image);

inline constexpr std::size_t colorFeatureCount = 1024;

/// Two concatenated 8 x 8 x 8 RGB histograms, of the whole image and of its central quarter. Each of the
/// `colorFeatureCount` values is the square root of a bin's relative frequency.
std::vector<float> computeColorFeatures(const Image& image);

} // namespace goeswith
