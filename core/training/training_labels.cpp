#include "core/training/training_labels.h"

#include "core/util/random.h"

namespace goeswith {

ParameterSchema<LabelOptions> makeLabelSchema() {
    return ParameterSchema<LabelOptions>().add(&LabelOptions::labelShare,
                                               {.key = setting::labelShare,
                                                .label = "Share of labels",
                                                .help = "The share of the training labels that is kept",
                                                .minValue = 0.001,
                                                .maxValue = 1});
}

ItemPairs selectTrainingPairs(const CatalogSnapshot& snapshot, const TrainingConfig& config) {
    ItemPairs pairs = filterPairsUpTo(
        snapshot.catalog, subtractPairs(mergePairs(snapshot.pairs, snapshot.approvedPairs), snapshot.rejectedPairs),
        config.getLastTrainingSplit());
    if (const float share = config.getLabelShare(); share < 1) {
        std::erase_if(pairs, [&](const ItemPair& pair) {
            // Ordering the ids gives both directions of a pair the same draw.
            const auto [lowId, highId] =
                std::minmax(snapshot.catalog[pair.seedItem].id, snapshot.catalog[pair.complement].id);
            return !Random(computeStableHash(lowId, computeStableHash(highId)) + config.randomSeed)
                        .nextBernoulli(share);
        });
    }
    return pairs;
}

bool hasComplementLabels(const CatalogSnapshot& snapshot, const TrainingConfig& config) {
    return std::ranges::any_of(selectTrainingPairs(snapshot, config),
                               [&](const ItemPair& pair) { return isComplement(snapshot.catalog, pair); });
}

} // namespace goeswith
