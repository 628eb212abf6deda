#include "core/models/classic/factor_summary.h"

#include "core/math/svd.h"
#include "core/math/top_k.h"
#include "core/models/classic/traits.h"

namespace goeswith {
namespace {

constexpr std::size_t maxSummarizedFactorCount = 32;
constexpr std::size_t maxTestedTraitCount = 2000;
constexpr std::size_t maxPoleItemCount = 20;
constexpr std::size_t maxPoleTraitCount = 4;
constexpr float minTraitZScore = 3;

/// `coordinates` has one value for each item; NaN excludes the item.
FactorPole summarizePole(const std::vector<float>& coordinates, const TraitTable& traits,
                         const SparseMatrix& itemsByTrait) {
    FactorPole pole{.items = findTopKIndices(coordinates, std::clamp<std::size_t>(coordinates.size() / 10, 5, 100))};
    std::vector<float> observedCounts(traits.names.size());
    for (const ItemIndex item : pole.items) {
        addScaled(observedCounts, traits.rows[item], 1);
    }
    std::vector<float> zScores(traits.names.size());
    for (std::size_t trait = 0; trait < zScores.size(); ++trait) {
        const float expectedCount =
            static_cast<float>(pole.items.size() * itemsByTrait[trait].size()) / coordinates.size();
        zScores[trait] = (observedCounts[trait] - expectedCount) / std::sqrt(expectedCount + 1);
    }
    for (const int trait : findTopKIndices(zScores, maxPoleTraitCount, minTraitZScore)) {
        pole.traits.push_back(traits.names[trait]);
    }
    pole.items.resize(std::min(pole.items.size(), maxPoleItemCount));
    return pole;
}

/// Column `factor` of `projected` times `sign`, with NaN for the items that have no vector.
std::vector<float> extractCoordinates(const Matrix& projected, std::size_t factor, float sign) {
    std::vector<float> coordinates(projected.getRowCount());
    for (std::size_t item = 0; item < coordinates.size(); ++item) {
        const float coordinate = projected.getRow(item)[factor];
        coordinates[item] = coordinate == 0 ? NAN : sign * coordinate;
    }
    return coordinates;
}

} // namespace

std::vector<FactorSummary> summarizeFactors(const Catalog& catalog, const Matrix& itemVectors) {
    if (itemVectors.empty()) {
        return {};
    }
    const TraitTable traits(extractItemTraits(catalog), maxTestedTraitCount);
    const SparseMatrix itemsByTrait = traits.rows.transpose(traits.names.size());
    const std::size_t factorCount = std::min(maxSummarizedFactorCount, itemVectors.getColumnCount());
    const Matrix projected = multiply(itemVectors, computeTruncatedSvd(itemVectors, factorCount, 0));
    std::vector<FactorSummary> summaries(projected.getColumnCount());
    for (std::size_t factor = 0; factor < summaries.size(); ++factor) {
        summaries[factor].highPole = summarizePole(extractCoordinates(projected, factor, 1), traits, itemsByTrait);
        summaries[factor].lowPole = summarizePole(extractCoordinates(projected, factor, -1), traits, itemsByTrait);
    }
    return summaries;
}

} // namespace goeswith
