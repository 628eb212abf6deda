#include "app/workspace/link_provider.h"

#include "database/stores/prepared_store.h"
#include "database/stores/run_store.h"

#include <ranges>

namespace goeswith {
namespace {

template <class Value>
std::uint64_t hashValues(std::span<const Value> values, std::uint64_t state) {
    return computeStableHash({reinterpret_cast<const char*>(values.data()), values.size_bytes()}, state);
}

/// Hashes all inputs of a `LinkTable` except the run.
std::uint64_t computeTableKey(const Dataset& dataset) {
    const CatalogSnapshot& snapshot = *dataset.snapshot;
    const auto times =
        snapshot.basketSources | std::views::transform(&BasketSource::time) | std::ranges::to<std::vector>();
    std::uint64_t key = hashValues(dataset.getContentHashes(), linkFeatureVersion);
    key = hashValues(snapshot.baskets.getEntries(), hashValues(snapshot.baskets.getRowOffsets(), key));
    return hashPairs(snapshot.listedPairs, hashValues(std::span(times), key));
}

/// Returns null if `cacheFile` is damaged or was written under another `key`.
std::shared_ptr<const LinkTable> readTable(const SafetensorsFile& cacheFile, std::uint64_t key,
                                           ItemIndex itemCount) try {
    if (cacheFile.document.at("key") != key) {
        return nullptr;
    }
    auto table = std::make_shared<LinkTable>();
    table->sales.assign_range(cacheFile.getArray<float>("sales", itemCount));
    const SparseMatrixView candidates = cacheFile.getSparseView("candidates");
    for (ItemIndex item = 0; item < itemCount; ++item) {
        table->candidates.addRow(candidates[item]);
    }
    const auto isValid = [&](SparseEntry link) {
        return link.column >= 0 && link.column < itemCount && link.value > 0 && link.value <= 1;
    };
    return std::ranges::all_of(table->candidates.getEntries(), isValid) ? table : nullptr;
} catch (const std::exception&) {
    return nullptr;
}

} // namespace

LinkProvider::LinkProvider(Path workspaceDirectory, Run run, Dataset dataset, const Recommender& recommender)
    : workspaceDirectory_(std::move(workspaceDirectory)), run_(std::move(run)), dataset_(std::move(dataset)),
      recommender_(recommender) {}

const LinkScorer& LinkProvider::getScorer() const {
    const std::scoped_lock lock(scorerMutex_);
    if (!scorer_) {
        LinkModel model = LinkModel::load(loadModelFile(workspaceDirectory_, run_));
        auto content = std::make_shared<const ContentIndex>(dataset_, model.attributeNames);
        scorer_ = std::make_unique<const LinkScorer>(std::move(content), std::move(model), &recommender_);
    }
    return *scorer_;
}

std::shared_ptr<const LinkTable> LinkProvider::getTable(const ProgressCallbacks& callbacks) const {
    const std::scoped_lock lock(tableMutex_);
    if (table_) {
        return table_;
    }
    const std::uint64_t key = computeTableKey(dataset_);
    if (const auto cached = mapPreparedFile(workspaceDirectory_, run_, PreparedKind::Links)) {
        table_ = readTable(*cached, key, dataset_.getCatalog().size());
    }
    if (!table_) {
        table_ = std::make_shared<const LinkTable>(getScorer().scoreCatalog(callbacks));
        SafetensorsFile cacheFile;
        cacheFile.document["key"] = key;
        cacheFile.setArray("sales", table_->sales);
        cacheFile.setSparseMatrix("candidates", table_->candidates);
        storePreparedFile(workspaceDirectory_, run_, std::move(cacheFile), PreparedKind::Links);
    }
    return table_;
}

std::shared_ptr<const ListBuilder> LinkProvider::getListBuilder(const std::shared_ptr<const RuleSet>& rules,
                                                                const ProgressCallbacks& callbacks) const {
    const std::scoped_lock lock(builderMutex_);
    if (!builder_ || !builder_->isValidFor(*rules)) {
        builder_ = std::make_shared<const ListBuilder>(
            dataset_, getTable(callbacks), [this]() -> const LinkScorer& { return getScorer(); }, rules);
    }
    return builder_;
}

} // namespace goeswith
