#include "core/models/classic/interactions.h"

#include "core/training/training_labels.h"

#include <algorithm>
#include <array>

namespace goeswith {

SparseMatrix buildCountMatrix(const Dataset& dataset, const TrainingConfig& config) {
    return dataset.getHistory().buildMatrix(config.getLastTrainingSplit(), InteractionHistory::MatrixValue::Count);
}

SparseMatrix buildRatingMatrix(const Dataset& dataset, const TrainingConfig& config, int criterion) {
    return dataset.getHistory().buildMatrix(config.getLastTrainingSplit(), InteractionHistory::MatrixValue::Rating,
                                            criterion);
}

SparseMatrix buildBasketMatrix(const Dataset& dataset, const TrainingConfig& config) {
    const SparseMatrix& baskets = dataset.snapshot->baskets;
    SparseMatrix matrix;
    if (baskets.getRowCount() == 0) {
        for (const ItemPair& pair : selectTrainingPairs(*dataset.snapshot, config)) {
            const auto [lowerItem, higherItem] = std::minmax(pair.seedItem, pair.complement);
            matrix.addRow(std::array{SparseEntry{.column = lowerItem}, SparseEntry{.column = higherItem}});
        }
        return matrix;
    }
    for (std::size_t basket = 0; basket < baskets.getRowCount(); ++basket) {
        const std::size_t previousEntryCount = matrix.getEntries().size();
        for (const SparseEntry& entry : baskets[basket]) {
            if (dataset.getCatalog()[entry.column].split <= config.getLastTrainingSplit()) {
                matrix.addEntry(entry.column);
            }
        }
        if (matrix.getEntries().size() > previousEntryCount) {
            matrix.endRow();
        }
    }
    return matrix;
}

SparseMatrix buildCooccurrenceRows(const Dataset& dataset, const TrainingConfig& config) {
    return config.isSplitByCustomer() ? buildCountMatrix(dataset, config) : buildBasketMatrix(dataset, config);
}

std::vector<ItemIndex> getSeedItems(const Dataset& dataset, DataSplit lastSplit, const Seed& seed) {
    if (seed.item != noItem) {
        return {seed.item};
    }
    if (seed.customer != noCustomer) {
        return dataset.getHistory().getItems(seed.customer, lastSplit);
    }
    return {};
}

} // namespace goeswith
