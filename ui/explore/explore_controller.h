#pragma once

#include "app/services/recommendation/bookmarks.h"
#include "app/services/recommendation/explore.h"
#include "ui/common/card.h"
#include "ui/explore/variant_controller.h"

namespace goeswith {

/// A category that can be the target of the current seed.
struct TargetCategory {
    CategoryIndex category = noCategory;
    /// The number of training labels from the seed's category to this one.
    int labelCount = 0;
};

/// The recommendations of one run.
struct ResultRow {
    QString runName;
    /// `Card::baselineRank` refers to the previous row.
    std::vector<Card> cards;
    /// Explains an empty or short list.
    QString remark;
};

struct ExploreResults {
    std::vector<ResultRow> pinnedRows;
    /// Empty while the selected config has no run, or is pinned itself.
    std::optional<ResultRow> currentRow;
    /// The response of the selected config's run, if it was requested.
    std::optional<RecommendResponse> selectedResponse;
};

/// Holds Explore's seed, target category and ranking options, and requests the list of each shown variant.
class ExploreController : public ViewController {
    Q_OBJECT

public:
    /// Why `ExploreResults::currentRow` is empty.
    enum class PendingReason { NoCategories, Pinned, Loading, Untrained };

    explicit ExploreController(Session& session);

    VariantController& getVariants() { return variants_; }
    /// Whether a workspace is open and a config is selected.
    bool isReady() const { return getContext() && variants_.hasConfig(); }
    const RecommendRequest& getRequest() const { return request_; }
    bool hasSeed() const { return request_.seedItem != noItem || !request_.imagePath.empty(); }
    /// For an image from outside the catalog, an item with only a category and an image. Requires `hasSeed()`.
    Item getSeed() const;
    /// Every category: most labels first, and the seed's own last.
    const std::vector<TargetCategory>& getTargets() const { return targets_; }
    const ExploreResults& getResults() const { return results_; }
    /// Requires `isReady()`.
    PendingReason getPendingReason() const;
    /// Whether the selected run's list is shown and the run was trained on older data.
    bool isSelectedRunOutdated() const;
    /// Whether the selected config's backbone can search images by text.
    bool supportsTextSearch() const;

    void selectSeedItem(ItemIndex item);
    /// Predicts the category of the image `file` in the background, and then makes the image the seed.
    void selectSeedImage(const QString& file);
    void setImageCategory(CategoryIndex category);
    /// `noCategory` selects the published list. The target persists for later seeds that have labels to it.
    void selectTarget(CategoryIndex target);
    /// `discovery` is from -1 (best sellers) to 1 (the whole range).
    void setRankingOptions(bool isExactSearch, float discovery);
    void clearPersonalization();
    /// Queues the job that assigns categories to the items.
    void clusterItems();

    /// Returns a function that describes an item's rank for the current request and may run on any thread; an empty
    /// function if the selected config has no run.
    std::function<std::string(ItemIndex)> makeRankExplainer() const;
    /// Pins `item` in the lists of the seed, which must be in the catalog.
    void pinItem(ItemIndex item);

    /// Returns nothing unless there is a seed item, a target category and a run.
    std::optional<Bookmark> makeBookmark() const;
    void restoreBookmark(const Bookmark& bookmark);

Q_SIGNALS:
    /// The seed and `getTargets` have changed.
    void seedChanged();
    void targetChanged();
    /// Emitted before the lists for `getRequest` are computed.
    void requestStarted();
    void resultsChanged();

private:
    void handleActivation() override { requestRecommendations(); }
    void reset();
    void updateTargets();
    void requestRecommendations();
    void handleResponses(const std::vector<RecommendResponse>& responses);
    ResultRow makeResultRow(const RecommendResponse& response, const RecommendResponse* baseline) const;

    VariantController variants_;
    RecommendRequest request_;
    SearchMode searchMode_ = SearchMode::IndexIfReady;
    float discovery_ = 0;
    /// Null until it has been loaded.
    std::shared_ptr<const LabelStatistics> labelStatistics_;
    std::vector<TargetCategory> targets_;
    /// The last argument of `selectTarget`.
    std::optional<CategoryIndex> preferredTarget_;
    /// These restore the seed after a reload, which renumbers the items.
    Path workspaceDirectory_;
    std::string seedId_;
    std::vector<std::int64_t> requestedRunIds_;
    ExploreResults results_;
    TaskRunner statisticsRunner_;
    TaskRunner categoryRunner_;
    TaskRunner requestRunner_;
    TaskRunner preloadRunner_;
};

} // namespace goeswith
