#include "ui/catalog/catalog_controller.h"

#include "app/services/review/rule_edits.h"
#include "core/report/comparison.h"

namespace goeswith {

CatalogController::CatalogController(Session& session)
    : ViewController(session), searchRunner_(session.getErrors().getHandler()),
      statisticsRunner_(session.getErrors().getHandler()), problemRunner_(session.getErrors().getHandler()) {
    connect(&session.getWorkspace(), &WorkspaceController::workspaceChanged, this, &CatalogController::reset);
    connect(&session.getWorkspace(), &WorkspaceController::imported, this,
            [this](const ImportReport& report) { setMissingItemIds(report.missing); });
    connect(&session.getJobQueue(), &JobQueue::succeeded, this, [this](const Job&, const JobResult& result) {
        if (const auto* report = std::get_if<DownloadReport>(&result)) {
            Q_EMIT imagesFetched(*report);
        }
    });
}

void CatalogController::setQuery(const QString& query) {
    query_ = query.toStdString();
    searchItems();
}

void CatalogController::fetchImages() {
    getSession().getJobQueue().enqueue(makeFetchJob());
}

void CatalogController::relinkImages(const QString& directory) {
    getSession().getJobQueue().enqueue(makeRelinkJob(directory.toStdString()));
}

void CatalogController::retireMissingItems() {
    if (getSession().getEdits().submitEdit(
            [this](const WorkspaceContext&) { return makeRetireEdit(missingItemIds_); })) {
        setMissingItemIds({});
    }
}

void CatalogController::setMissingItemIds(std::vector<std::string> ids) {
    missingItemIds_ = std::move(ids);
    Q_EMIT missingItemsChanged();
}

void CatalogController::reset() {
    for (TaskRunner* runner : {&searchRunner_, &statisticsRunner_, &problemRunner_}) {
        runner->cancel();
    }
    isInspected_ = false;
    Q_EMIT catalogChanged();
    inspectCatalog();
}

void CatalogController::inspectCatalog() {
    const auto context = getContext();
    if (!context || !isActive() || std::exchange(isInspected_, true)) {
        return;
    }
    searchItems();
    statisticsRunner_.start([context] { return buildDatasetTable(context->getSnapshot()); },
                            [this](const ReportTable& statistics) { Q_EMIT statisticsComputed(statistics); });
    Q_EMIT inspectionStarted();
    problemRunner_.start(
        [context](const TaskRunner::IsStale& isStale) { return findItemProblems(context->getCatalog(), isStale); },
        [this](const std::vector<ItemProblem>& problems) { Q_EMIT problemsFound(problems); });
}

void CatalogController::searchItems() {
    if (!getContext()) {
        return;
    }
    const auto search = [context = getContext(), query = query_] {
        return CatalogSearchResult{.items = context->getData().searchItems(query),
                                   .attributeNames = listAttributeNames(context->getCatalog())};
    };
    searchRunner_.start(search, [this](const CatalogSearchResult& result) { Q_EMIT searchFinished(result); });
}

} // namespace goeswith
