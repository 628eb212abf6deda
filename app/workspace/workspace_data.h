#pragma once

#include "core/data/dataset.h"
#include "core/ranking/explanation.h"
#include "core/ranking/ranker.h"
#include "core/report/data_advice.h"
#include "core/search/text_index.h"
#include "core/training/run.h"
#include "core/util/path.h"

#include <map>
#include <mutex>

namespace goeswith {

/// The backbone name that selects features imported from a file.
inline constexpr auto importedBackboneName = "imported";

/// Why a model parameter has no effect on a catalog.
enum class DisabledReason { NoImages, NoPrices, NoText };

/// The immutable data of a workspace at one revision: its `CatalogSnapshot`, and the indexes and statistics derived
/// from it, which are computed on first use. Thread-safe.
class WorkspaceData {
public:
    /// Reads the workspace in `directory` in one transaction. Throws InputError if there is none.
    explicit WorkspaceData(const Path& directory);

    const Path& getDirectory() const { return directory_; }
    const CatalogSnapshot& getSnapshot() const { return *snapshot_; }
    const std::shared_ptr<const CatalogSnapshot>& shareSnapshot() const { return snapshot_; }
    const Catalog& getCatalog() const { return snapshot_->catalog; }
    /// Whether this is the synthetic sample workspace.
    bool isSample() const { return isSample_; }

    /// The database revision at which the snapshot was read.
    std::int64_t getRevision() const { return revision_; }
    /// Whether the database has a newer revision.
    bool isOutdated() const;

    /// The cached `CatalogSnapshot::computeFingerprint`.
    const std::string& getFingerprint() const;
    /// Empty if no features are imported.
    const std::string& getImportedFeatureFingerprint() const { return importedFeatureFingerprint_; }
    /// Hashes the approved and rejected pairs that `config` trains on, for `Run::decisionFingerprint`.
    std::string computeDecisionFingerprint(const TrainingConfig& config) const;
    /// Whether `run` was trained on this snapshot and these imported features. Later review decisions are ignored.
    bool isCurrent(const Run& run) const;

    /// The backbone that new runs use unless their settings name another.
    const std::string& getDefaultBackbone() const { return defaultBackbone_; }
    /// Returns nullopt if the parameter `parameterKey` has an effect on this catalog.
    std::optional<DisabledReason> getDisabledReason(std::string_view parameterKey) const;

    const PurchaseIndex& getPurchases() const;
    const DataAdvice& getAdvice() const;
    const TextIndex& getWordIndex() const;
    /// Statistics of the labels that `config` trains on.
    std::shared_ptr<const LabelStatistics> getLabelStatistics(const TrainingConfig& config = {}) const;
    /// Returns the items whose id, title, category or attributes contain every word of `query`, restricted to
    /// `category` unless that is `noCategory`.
    std::vector<ItemIndex> searchItems(std::string_view query, CategoryIndex category = noCategory) const;

private:
    /// The fields of a `TrainingConfig` that select its labels.
    struct LabelSelection {
        bool isRefit = false;
        float labelShare = 1;
        std::int64_t randomSeed = 0;

        auto operator<=>(const LabelSelection&) const = default;
    };

    Path directory_;
    std::shared_ptr<const CatalogSnapshot> snapshot_;
    std::int64_t revision_ = 0;
    std::string importedFeatureFingerprint_;
    std::string defaultBackbone_;
    bool isSample_ = false;
    std::map<std::string, DisabledReason, std::less<>> disabledReasons_;

    mutable std::once_flag fingerprintFlag_;
    mutable std::string fingerprint_;
    mutable std::once_flag purchasesFlag_;
    mutable std::unique_ptr<PurchaseIndex> purchases_;
    mutable std::once_flag wordIndexFlag_;
    mutable std::unique_ptr<TextIndex> wordIndex_;
    mutable std::once_flag adviceFlag_;
    mutable DataAdvice advice_;
    mutable std::mutex labelStatisticsMutex_;
    mutable std::map<LabelSelection, std::shared_ptr<const LabelStatistics>> labelStatistics_;
};

/// Whether `config` reads its image features from an imported file.
bool usesImportedFeatures(const TrainingConfig& config);

} // namespace goeswith
