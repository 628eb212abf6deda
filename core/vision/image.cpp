#include "core/vision/image.h"

#include <opencv2/core/utils/logger.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace goeswith {
namespace {

constexpr double maxPixelCount = 120e6;
constexpr int jpegQuality = 85;
constexpr int binsPerChannel = 8;

/// A non-owning header over the pixels of `image`.
cv::Mat wrapAsMat(const Image& image) {
    return {image.height, image.width, CV_8UC3, const_cast<std::uint8_t*>(image.pixels.data())};
}

Image copyToImage(const cv::Mat& rgb) {
    return {.width = rgb.cols, .height = rgb.rows, .pixels = std::vector<std::uint8_t>(rgb.datastart, rgb.dataend)};
}

/// Reads min(width, height) from the start-of-frame segment, because OpenCV reports a size only after decoding.
/// Returns 0 if there is no such segment.
int readJpegShorterSide(std::string_view bytes) {
    const auto readUint16 = [&](std::size_t offset) {
        return static_cast<std::uint8_t>(bytes[offset]) * 256 + static_cast<std::uint8_t>(bytes[offset + 1]);
    };
    for (std::size_t offset = 2; offset + 9 < bytes.size() && readUint16(offset) > 0xff00;
         offset += 2 + readUint16(offset + 2)) {
        if (readUint16(offset) >= 0xffc0 && readUint16(offset) <= 0xffc2) {
            return std::min(readUint16(offset + 5), readUint16(offset + 7));
        }
    }
    return 0;
}

int selectJpegReadMode(std::string_view bytes, int minSideLength) {
    const int maxReduction = readJpegShorterSide(bytes) / (2 * minSideLength);
    if (maxReduction >= 8) {
        return cv::IMREAD_REDUCED_COLOR_8;
    }
    if (maxReduction >= 4) {
        return cv::IMREAD_REDUCED_COLOR_4;
    }
    return maxReduction >= 2 ? cv::IMREAD_REDUCED_COLOR_2 : cv::IMREAD_COLOR;
}

/// The factor that maps the value range of the OpenCV element type `depth` to [0, 255].
double getScaleTo8Bit(int depth) {
    if (depth == CV_16U) {
        return 1 / 257.0;
    }
    return depth == CV_32F ? 255 : 1;
}

cv::Mat compositeOnWhite(cv::Mat bgra) {
    bgra.convertTo(bgra, CV_8U, getScaleTo8Bit(bgra.depth()));
    cv::Mat color;
    cv::Mat alpha;
    cv::extractChannel(bgra, alpha, 3);
    cv::cvtColor(alpha, alpha, cv::COLOR_GRAY2BGR);
    cv::cvtColor(bgra, color, cv::COLOR_BGRA2BGR);
    // 255 - (255 - color) * alpha / 255
    cv::multiply(~color, alpha, color, 1 / 255.0);
    return ~color;
}

cv::Mat decodeBgr(std::string_view bytes, int minSideLength) {
    const cv::Mat encoded(1, static_cast<int>(bytes.size()), CV_8U, const_cast<char*>(bytes.data()));
    if (bytes.starts_with("\xff\xd8")) {
        return cv::imdecode(encoded, selectJpegReadMode(bytes, minSideLength));
    }
    std::vector<int> metadataTypes;
    std::vector<std::vector<uchar>> metadata;
    cv::Mat decoded = cv::imdecodeWithMetadata(encoded, metadataTypes, metadata, cv::IMREAD_UNCHANGED);
    if (decoded.type() == CV_8UC3 && metadataTypes.empty()) {
        return decoded;
    }
    if (decoded.channels() != 4) {
        return cv::imdecode(encoded, cv::IMREAD_COLOR);
    }
    cv::Mat opaque = compositeOnWhite(decoded);
    if (!std::ranges::contains(metadataTypes, cv::IMAGE_METADATA_EXIF)) {
        return opaque;
    }
    // OpenCV applies the EXIF orientation only in read modes that discard alpha, so the opaque image is decoded again.
    std::vector<uchar> reencoded;
    cv::imencodeWithMetadata(".png", opaque, metadataTypes, metadata, reencoded);
    return cv::imdecode(reencoded, cv::IMREAD_COLOR);
}

/// Enforces `maxPixelCount`. OpenCV's own limit of 2^30 pixels cannot be changed after the library is loaded.
class BoundedAllocator : public cv::MatAllocator {
public:
    cv::UMatData* allocate(int dimensions, const int* sizes, int type, void* data, std::size_t* step,
                           cv::AccessFlag flags, cv::UMatUsageFlags usage) const override {
        CV_Assert(dimensions != 2 || static_cast<double>(sizes[0]) * sizes[1] <= maxPixelCount);
        return cv::Mat::getStdAllocator()->allocate(dimensions, sizes, type, data, step, flags, usage);
    }

    bool allocate(cv::UMatData* data, cv::AccessFlag flags, cv::UMatUsageFlags usage) const override {
        return cv::Mat::getStdAllocator()->allocate(data, flags, usage);
    }

    void deallocate(cv::UMatData* data) const override { cv::Mat::getStdAllocator()->deallocate(data); }
};

bool initializeOpenCv() {
    static BoundedAllocator allocator;
    cv::Mat::setDefaultAllocator(&allocator);
    cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
    return true;
}

/// Fills the zeroed `bins` by trilinear interpolation, so that similar colors give similar histograms.
void fillHistogram(const cv::Mat& rgb, float* bins) {
    for (const cv::Vec3b& pixel : cv::Mat_<cv::Vec3b>(rgb)) {
        int firstBin = 0;
        std::array<std::array<float, 2>, 3> weights{};
        for (int channel = 0; channel < 3; ++channel) {
            const float level = static_cast<float>(pixel[channel]) * (binsPerChannel - 1) / 255;
            const int lowerBin = std::min(static_cast<int>(level), binsPerChannel - 2);
            firstBin = firstBin * binsPerChannel + lowerBin;
            weights[channel] = {1 - (level - lowerBin), level - lowerBin};
        }
        for (int red = 0; red < 2; ++red) {
            for (int green = 0; green < 2; ++green) {
                float* blueBins = bins + firstBin + (red * binsPerChannel + green) * binsPerChannel;
                blueBins[0] += weights[0][red] * weights[1][green] * weights[2][0];
                blueBins[1] += weights[0][red] * weights[1][green] * weights[2][1];
            }
        }
    }
    for (int bin = 0; bin < binsPerChannel * binsPerChannel * binsPerChannel; ++bin) {
        bins[bin] = std::sqrt(bins[bin] / static_cast<float>(rgb.total()));
    }
}

} // namespace

std::optional<Image> decodeImage(std::string_view bytes, int minSideLength) {
    [[maybe_unused]] static const bool isInitialized = initializeOpenCv();
    try {
        cv::Mat rgb;
        cv::cvtColor(decodeBgr(bytes, minSideLength), rgb, cv::COLOR_BGR2RGB);
        return copyToImage(rgb);
    } catch (const cv::Exception&) {
        return std::nullopt;
    }
}

Image shrinkToFit(const Image& image, int maxSideLength) {
    const int longerSide = std::max(image.width, image.height);
    if (longerSide <= maxSideLength) {
        return image;
    }
    const cv::Size size(std::max(1, image.width * maxSideLength / longerSide),
                        std::max(1, image.height * maxSideLength / longerSide));
    cv::Mat resized;
    cv::resize(wrapAsMat(image), resized, size, 0, 0, cv::INTER_AREA);
    return copyToImage(resized);
}

std::string encodeJpeg(const Image& image) {
    cv::Mat bgr;
    cv::cvtColor(wrapAsMat(image), bgr, cv::COLOR_RGB2BGR);
    std::vector<uchar> bytes;
    cv::imencode(".jpg", bgr, bytes, {cv::IMWRITE_JPEG_QUALITY, jpegQuality});
    return {bytes.begin(), bytes.end()};
}

std::vector<float> computeColorFeatures(const Image& image) {
    constexpr int side = 48;
    cv::Mat resized;
    cv::resize(wrapAsMat(image), resized, {side, side}, 0, 0, cv::INTER_AREA);
    std::vector<float> features(colorFeatureCount);
    fillHistogram(resized, features.data());
    fillHistogram(resized(cv::Rect(side / 4, side / 4, side / 2, side / 2)), features.data() + colorFeatureCount / 2);
    return features;
}

} // namespace goeswith
