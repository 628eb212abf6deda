#include "ui/explore/explore_page.h"

#include "app/reporting/advice_text.h"
#include "app/services/training/training_configs.h"
#include "core/evaluation/protocol.h"
#include "core/report/report.h"
#include "ui/common/empty_state.h"
#include "ui/common/filter_form.h"
#include "ui/common/find_dialog.h"
#include "ui/common/model_run_view.h"
#include "ui/common/seed_picker.h"
#include "ui/common/widget_factory.h"
#include "ui/explore/bookmark_button.h"
#include "ui/explore/map_tab.h"
#include "ui/explore/result_rows.h"
#include "ui/explore/seed_header.h"
#include "ui/explore/set_tab.h"
#include "ui/explore/similar_tab.h"
#include "ui/explore/variant_panel.h"

#include <QDialog>
#include <QDropEvent>
#include <QMimeDatabase>
#include <QTabWidget>

#include <ranges>

namespace goeswith {
namespace {

/// Returns an empty string unless the first dropped file is an image. The main window imports any other file.
QString getDroppedImage(const QDropEvent& event) {
    const QString file = getDroppedFiles(event).value(0);
    return QMimeDatabase().mimeTypeForFile(file).name().startsWith("image/") ? file : "";
}

/// Returns one marker for each row, in the row's color.
std::vector<MapView::Marker> makeMapMarkers(const ExploreResults& results) {
    std::vector<MapView::Marker> markers;
    const auto addMarker = [&](const ResultRow& row) {
        markers.push_back({.color = QColor(getSeriesColor(markers.size())),
                           .neighbors = row.cards | std::views::take(metricCutoff) |
                                        std::views::transform(&Card::item) | std::ranges::to<std::vector>()});
    };
    std::ranges::for_each(results.pinnedRows, addMarker);
    if (results.currentRow) {
        addMarker(*results.currentRow);
    }
    return markers;
}

} // namespace

ExplorePage::ExplorePage(Session& session)
    : session_(session), controller_(session), seedPicker_(new SeedPicker(session, SeedPicker::Mode::Seed)),
      variantPanel_(new VariantPanel(controller_)), resultRows_(new ResultRows(session)), setTab_(new SetTab(session)),
      mapTab_(new MapTab(session)) {
    auto* seedHeader = new SeedHeader(controller_);
    auto* similarTab = new SimilarTab(session);
    QTabWidget* tabs = makeTabWidget("exploreTabs", {{resultRows_, tr("Goes with")},
                                                     {setTab_, tr("Complete the set")},
                                                     {similarTab, tr("Similar items")},
                                                     {mapTab_, tr("Map")}});
    QLabel* sampleLabel = makeLabel(tr("The sample shop is synthetic"), "quiet");
    tabs->setCornerWidget(sampleLabel);
    QBoxLayout* layout = makeRow({seedPicker_, makeColumn({seedHeader, tabs, makeFooter()}), variantPanel_});
    layout->setSpacing(16);
    setLayout(layout);
    setAcceptDrops(true);

    controller_.trackVisibility(*this);
    connect(&session.getWorkspace(), &WorkspaceController::workspaceChanged, this, [this, sampleLabel] {
        sampleLabel->setVisible(session_.getContext() && session_.getContext()->getData().isSample());
    });
    connect(&session.getJobQueue(), &JobQueue::progressChanged, this, &ExplorePage::updatePlaceholder);
    connect(&session.getJobQueue(), &JobQueue::queueChanged, this, &ExplorePage::updatePlaceholder);
    connect(&controller_, &ExploreController::requestStarted, this, [this, similarTab] {
        updateFooter();
        updatePlaceholder();
        similarTab->setRequest(controller_.getRequest());
    });
    connect(&controller_, &ExploreController::resultsChanged, this, &ExplorePage::showResults);
    connect(seedPicker_, &SeedPicker::itemSelected, &controller_, &ExploreController::selectSeedItem);
    connect(seedPicker_, &SeedPicker::photoSelected, &controller_, &ExploreController::selectSeedImage);
    connect(resultRows_, &ResultRows::unpinRequested, &controller_.getVariants(), &VariantController::unpin);
}

QLayout* ExplorePage::makeFooter() {
    const auto openFilters = [this] {
        makeDialog(tr("Filters"), makeColumn({makeLabel(tr("Filters"), "title"), new FilterForm(session_)}), this)
            ->open();
    };
    filtersButton_ = makeButton({}, "filters", openFilters, "link");
    customerButton_ = makeButton({}, "forCustomer", [this] { controller_.clearPersonalization(); }, "link");
    customerButton_->setToolTip(
        makeTooltip(tr("The lists are tilted toward this customer's taste. Click to end that.")));
    QPushButton* rankButton =
        makeButton(tr("Why is an item not here?"), "whyNot", [this] { openRankDialog(); }, "link");
    rankButton->setToolTip(makeTooltip(
        tr("For an item that is here, right-click its card: for its reasons, or to pin, boost or hide it.")));
    QPushButton* trainButton =
        makeButton(tr("Train again"), "trainAgain", [this] { controller_.getVariants().train(); }, "link");
    outdatedNotice_ = wrapLayout(makeRow({makeLabel(tr("Older data."), "quiet"), trainButton}));
    return makeRow({filtersButton_, rankButton, new BookmarkButton(controller_), customerButton_, 1, outdatedNotice_});
}

void ExplorePage::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(!getDroppedImage(*event).isEmpty());
}

void ExplorePage::dropEvent(QDropEvent* event) {
    controller_.selectSeedImage(getDroppedImage(*event));
}

void ExplorePage::openRankDialog() {
    FindDialogOptions options{.title = tr("Why is an item not here?"),
                              .describeItem = controller_.makeRankExplainer(),
                              .acceptCaption = tr("Pin it")};
    if (!options.describeItem) {
        return;
    }
    if (controller_.getRequest().seedItem != noItem) {
        options.onAccepted = [this](ItemIndex item) { controller_.pinItem(item); };
    }
    openFindDialog(session_, options, this);
}

void ExplorePage::updateFooter() {
    constexpr int maxCustomerNameLength = 16;
    const WorkspaceContext& context = *session_.getContext();
    const int filterCount = context.getRules()->filters.countActive();
    filtersButton_->setText(filterCount > 0 ? tr("Filters (%1)…").arg(filterCount) : tr("Filters…"));
    const auto& personalization = controller_.getRequest().personalization;
    customerButton_->setVisible(personalization.has_value());
    if (personalization) {
        const QString name = toQString(context.getSnapshot().history[personalization->customer].getStableName());
        customerButton_->setText(tr("For %1  ✕").arg(escapeMnemonics(name.left(maxCustomerNameLength))));
    }
}

void ExplorePage::updatePlaceholder() {
    if (!controller_.isReady()) {
        return;
    }
    EmptyState& placeholder = resultRows_->getPlaceholder();
    const TrainingConfig& config = controller_.getVariants().getConfig();
    const QString name = toQString(describeConfig(session_.getContext()->getData(), config));
    switch (controller_.getPendingReason()) {
    case ExploreController::PendingReason::NoCategories:
        placeholder.showPrompt(tr("The items have no categories"),
                               tr("GoesWith can sort them into groups by their photos and titles. You can rename and "
                                  "merge those under Catalog."),
                               tr("Sort them"), [this] { controller_.clusterItems(); });
        break;
    case ExploreController::PendingReason::Pinned:
        placeholder.showPrompt({}, tr("Pinned. Flip a toggle or choose another model, and its row appears here."));
        break;
    case ExploreController::PendingReason::Loading:
        placeholder.showPrompt({}, tr("Loading %1…").arg(name));
        break;
    case ExploreController::PendingReason::Untrained:
        if (!showTrainingProgress(placeholder, session_, config, tr("Training %1").arg(name))) {
            const QString verdict = toQString(describeVerdict(session_.getContext()->getData().getAdvice()));
            placeholder.showPrompt(tr("Not trained yet"),
                                   tr("%1 learns from this catalog's labels first. %2").arg(name, verdict),
                                   tr("Train it"), [this] { controller_.getVariants().train(); });
        }
        break;
    }
}

void ExplorePage::showResults() {
    const ExploreResults& results = controller_.getResults();
    const RecommendRequest& request = controller_.getRequest();
    const auto model = results.selectedResponse ? results.selectedResponse->loadedModel : nullptr;
    resultRows_->setResults(results);
    outdatedNotice_->setVisible(controller_.isSelectedRunOutdated());
    setTab_->setSeed(model, request.seedItem);
    mapTab_->setResults(model, request.targetCategory, makeMapMarkers(results));
    if (model) {
        seedPicker_->setPhotoSearchAvailable(controller_.supportsTextSearch());
    }
}

} // namespace goeswith
