#include "core/models/classic/content_vectors.h"

#include "core/util/random.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace goeswith {
namespace {

constexpr std::size_t categoryEncodingWidth = 16;
constexpr std::size_t priceEncodingWidth = 2;
/// The L2 norms of the two encodings before the row is normalized.
constexpr float categoryEncodingNorm = 0.5F;
constexpr float priceEncodingNorm = 0.3F;

} // namespace

Matrix computeContentVectors(const FeaturePipeline& pipeline, std::span<const ItemContent> contents) {
    const ModelInputs inputs = pipeline.transform(contents);
    Matrix vectors(contents.size(), inputs.dense.getColumnCount() + categoryEncodingWidth + priceEncodingWidth);
    for (std::size_t row = 0; row < contents.size(); ++row) {
        const Item& item = *contents[row].item;
        auto output = std::ranges::copy(inputs.dense.getRow(row), vectors.getRow(row).begin()).out;
        // The random sign vectors of different categories are nearly orthogonal.
        Random random(computeStableHash(item.category));
        const float magnitude =
            item.category.empty() ? 0 : categoryEncodingNorm / std::sqrt(static_cast<float>(categoryEncodingWidth));
        output = std::generate_n(output, categoryEncodingWidth,
                                 [&] { return random.nextBernoulli(0.5F) ? magnitude : -magnitude; });
        // Price bins lie on a half circle, so that similarity decreases with their distance.
        const float angle = std::numbers::pi_v<float> * inputs.priceBins[row] / FeaturePipeline::priceBinCount;
        output[0] = item.price ? priceEncodingNorm * std::cos(angle) : 0;
        output[1] = item.price ? priceEncodingNorm * std::sin(angle) : 0;
        normalize(vectors.getRow(row));
    }
    return vectors;
}

} // namespace goeswith
