#pragma once

#include "app/services/import/item_problems.h"
#include "ui/common/view_controller.h"

namespace goeswith {

struct CatalogSearchResult {
    std::vector<ItemIndex> items;
    /// Of the whole catalog.
    std::vector<std::string> attributeNames;
};

/// Searches and inspects the open catalog, and offers the follow-up actions of an import.
///
/// The statistics and the item problems are computed once for each catalog, when the controller is first active.
class CatalogController : public ViewController {
    Q_OBJECT

public:
    explicit CatalogController(Session& session);

    /// The ids of the products that an earlier import had and the last one lacks; empty once they are retired.
    const std::vector<std::string>& getMissingItemIds() const { return missingItemIds_; }

    void setQuery(const QString& query);
    void fetchImages();
    /// Queues the search of `directory` for missing image files.
    void relinkImages(const QString& directory);
    void retireMissingItems();

Q_SIGNALS:
    /// All results for the previous catalog are invalid.
    void catalogChanged();
    void searchFinished(const goeswith::CatalogSearchResult& result);
    void statisticsComputed(const goeswith::ReportTable& statistics);
    void inspectionStarted();
    void problemsFound(const std::vector<goeswith::ItemProblem>& problems);
    void missingItemsChanged();
    void imagesFetched(const goeswith::DownloadReport& report);

private:
    void handleActivation() override { inspectCatalog(); }
    void reset();
    void inspectCatalog();
    void searchItems();
    void setMissingItemIds(std::vector<std::string> ids);

    std::string query_;
    std::vector<std::string> missingItemIds_;
    bool isInspected_ = false;
    TaskRunner searchRunner_;
    TaskRunner statisticsRunner_;
    TaskRunner problemRunner_;
};

} // namespace goeswith
