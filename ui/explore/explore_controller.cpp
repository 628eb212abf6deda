#include "ui/explore/explore_controller.h"

#include "app/services/recommendation/recommendation_text.h"
#include "app/services/review/rule_edits.h"
#include "app/services/training/runs.h"
#include "core/links/list_builder.h"
#include "core/models/registry/model_registry.h"
#include "core/vision/backbone.h"
#include "ui/common/text_format.h"

#include <ranges>

namespace goeswith {
namespace {

constexpr std::size_t categoryListLength = 20;

bool recommendsComplements(const TrainingConfig& config) {
    return findModel(config.modelName).family == ModelDefinition::Family::Complements;
}

} // namespace

ExploreController::ExploreController(Session& session)
    : ViewController(session), variants_(session), statisticsRunner_(session.getErrors().getHandler()),
      categoryRunner_(session.getErrors().getHandler()), requestRunner_(session.getErrors().getHandler()),
      preloadRunner_(session.getErrors().getHandler()) {
    Navigator* navigator = &session.getNavigator();
    connect(&session.getWorkspace(), &WorkspaceController::workspaceChanged, this, &ExploreController::reset);
    connect(&session.getEdits(), &EditController::edited, this, &ExploreController::requestRecommendations);
    connect(&variants_, &VariantController::selectionChanged, this, &ExploreController::requestRecommendations);
    connect(&session.getRunList(), &RunListController::runsChanged, this, [this] {
        if (!std::ranges::equal(variants_.getShownRuns(), requestedRunIds_, {}, &Run::id)) {
            requestRecommendations();
        }
    });
    connect(navigator, &Navigator::configRequested, this, [this](const TrainingConfig& config) {
        if (findModel(config.modelName).recommendsForItems()) {
            variants_.setConfig(config);
            requestRecommendations();
        }
    });
    connect(navigator, &Navigator::customerRequested, this, [this, navigator](CustomerIndex customer, const Run& run) {
        request_.personalization = Personalization{.customer = customer, .run = run};
        Q_EMIT navigator->pageRequested(Page::Explore);
    });
    connect(navigator, &Navigator::seedRequested, this, [this, navigator](ItemIndex item) {
        Q_EMIT navigator->pageRequested(Page::Explore);
        selectSeedItem(item);
    });
}

void ExploreController::reset() {
    for (TaskRunner* runner : {&statisticsRunner_, &categoryRunner_, &requestRunner_, &preloadRunner_}) {
        runner->cancel();
    }
    request_ = {};
    labelStatistics_ = nullptr;
    targets_.clear();
    preferredTarget_.reset();
    requestedRunIds_.clear();
    results_ = {};
    variants_.setPinnedConfigs({});
    Q_EMIT seedChanged();
    Q_EMIT resultsChanged();
    const auto context = getContext();
    if (!context || getCatalog().size() == 0) {
        return;
    }
    const bool isReload = std::exchange(workspaceDirectory_, context->getDirectory()) == context->getDirectory();
    variants_.selectInitialConfig(isReload);
    request_.seedItem = isReload ? getCatalog().findItem(seedId_).value_or(noItem) : noItem;
    statisticsRunner_.start(
        [context] { return context->getData().getLabelStatistics(); },
        [this](const std::shared_ptr<const LabelStatistics>& statistics) {
            labelStatistics_ = statistics;
            const auto topItem = std::ranges::max_element(statistics->popularity) - statistics->popularity.begin();
            selectSeedItem(request_.seedItem != noItem ? request_.seedItem : static_cast<ItemIndex>(topItem));
        });
}

Item ExploreController::getSeed() const {
    if (request_.seedItem != noItem) {
        return getCatalog()[request_.seedItem];
    }
    return {.category = request_.imageCategory, .image = request_.imagePath.string()};
}

ExploreController::PendingReason ExploreController::getPendingReason() const {
    if (getCatalog().getCategoryCount() == 0 && recommendsComplements(variants_.getConfig())) {
        return PendingReason::NoCategories;
    }
    if (variants_.isPinned()) {
        return PendingReason::Pinned;
    }
    return variants_.findRun() != nullptr ? PendingReason::Loading : PendingReason::Untrained;
}

bool ExploreController::isSelectedRunOutdated() const {
    return results_.selectedResponse && !getContext()->getData().isCurrent(results_.selectedResponse->loadedModel->run);
}

bool ExploreController::supportsTextSearch() const {
    return variants_.getConfig().getBackboneName() == textSearchBackboneName;
}

void ExploreController::selectSeedItem(ItemIndex item) {
    categoryRunner_.cancel();
    request_.seedItem = item;
    updateTargets();
}

void ExploreController::selectSeedImage(const QString& file) {
    const auto predictCategory = [context = getContext(), imageSearch = getSession().getWorkspace().getImageSearch(),
                                  file,
                                  config = variants_.findRun() != nullptr ? variants_.getConfig() : TrainingConfig()] {
        const Seed seed = imageSearch->makeSeed(file.toStdString(), "", config);
        return context->getCatalog().getCategoryName(imageSearch->predictCategory(seed, config));
    };
    categoryRunner_.start(predictCategory, [this, file](const std::string& category) {
        request_ = {
            .imagePath = file.toStdString(), .imageCategory = category, .personalization = request_.personalization};
        updateTargets();
    });
}

void ExploreController::setImageCategory(CategoryIndex category) {
    request_.imageCategory = getCatalog().getCategoryName(category);
    updateTargets();
}

void ExploreController::updateTargets() {
    const Item seed = getSeed();
    getSession().getNavigator().setSeedItem(request_.seedItem);
    seedId_ = seed.id;

    const CategoryIndex seedCategory = getCatalog().findCategory(seed.category);
    targets_.clear();
    for (CategoryIndex category = 0; category < getCatalog().getCategoryCount(); ++category) {
        targets_.push_back({.category = category});
    }
    if (labelStatistics_) {
        for (const auto& edge : labelStatistics_->categoryGraph.getEdges(seedCategory)) {
            targets_[edge.target].labelCount = edge.labelCount;
        }
    }
    std::ranges::stable_sort(targets_, {}, [&](const TargetCategory& target) {
        return std::pair(target.category == seedCategory, -target.labelCount);
    });

    request_.targetCategory =
        preferredTarget_ != noCategory && targets_.size() > 1 ? targets_.front().category : noCategory;
    for (const TargetCategory& target : targets_) {
        if (target.category == preferredTarget_ && target.labelCount > 0) {
            request_.targetCategory = target.category;
        }
    }
    Q_EMIT seedChanged();
    requestRecommendations();
}

void ExploreController::selectTarget(CategoryIndex target) {
    if (std::exchange(request_.targetCategory, target) != target) {
        preferredTarget_ = target;
        Q_EMIT targetChanged();
        requestRecommendations();
    }
}

void ExploreController::setRankingOptions(bool isExactSearch, float discovery) {
    searchMode_ = isExactSearch ? SearchMode::Exact : SearchMode::IndexIfReady;
    discovery_ = discovery;
    requestRecommendations();
}

void ExploreController::clearPersonalization() {
    request_.personalization.reset();
    requestRecommendations();
}

void ExploreController::clusterItems() {
    getSession().getJobQueue().enqueue(makeClusterJob());
}

std::function<std::string(ItemIndex)> ExploreController::makeRankExplainer() const {
    const Run* run = variants_.findRun();
    if (run == nullptr) {
        return {};
    }
    return [context = getContext(), imageSearch = getSession().getWorkspace().getImageSearch(), run = *run,
            request = request_](ItemIndex item) {
        return describeItemRank(explainItemRank(*context, *imageSearch, run, request, item));
    };
}

void ExploreController::pinItem(ItemIndex item) {
    getSession().getEdits().submitRules({makeItemRule(getCatalog(), request_.seedItem, item, RuleAction::Pin)});
}

std::optional<Bookmark> ExploreController::makeBookmark() const {
    const std::vector<Run> runs = variants_.getShownRuns();
    if (request_.seedItem == noItem || request_.targetCategory == noCategory || runs.empty()) {
        return std::nullopt;
    }
    return Bookmark{.seedId = getCatalog()[request_.seedItem].id,
                    .category = getCatalog().getCategoryName(request_.targetCategory),
                    .configs = runs | std::views::transform(&Run::config) | std::ranges::to<std::vector>()};
}

void ExploreController::restoreBookmark(const Bookmark& bookmark) {
    if (bookmark.configs.empty()) {
        return;
    }
    variants_.setPinnedConfigs({bookmark.configs.begin(), bookmark.configs.end() - 1});
    getSession().getErrors().tryRun([&] { variants_.setConfig(bookmark.configs.back()); });
    selectSeedItem(getCatalog().findItem(bookmark.seedId).value_or(request_.seedItem));
    selectTarget(getCatalog().findCategory(bookmark.category));
}

void ExploreController::requestRecommendations() {
    if (!isReady() || !isActive()) {
        return;
    }
    variants_.removeUntrainedPins();
    request_.options = {.count = categoryListLength, .search = searchMode_, .discovery = discovery_};
    request_.publishedRun.reset();
    std::vector<Run> runs = hasSeed() ? variants_.getShownRuns() : std::vector<Run>();
    if (request_.targetCategory == noCategory && recommendsComplements(variants_.getConfig())) {
        request_.options.count = publishedListLength;
        // With pinned variants each run shows its own list, so that the rows can differ.
        if (const Run* run = findPublishedRun(getRuns()); run != nullptr && variants_.getPinnedConfigs().empty()) {
            request_.publishedRun = *run;
            if (runs.empty() && hasSeed()) {
                runs.push_back(*run);
            }
        }
    }
    requestedRunIds_ = runs | std::views::transform(&Run::id) | std::ranges::to<std::vector>();
    Q_EMIT requestStarted();
    const auto recommend = [context = getContext(), imageSearch = getSession().getWorkspace().getImageSearch(), runs,
                            request = request_] {
        std::vector<RecommendResponse> responses;
        responses.reserve(runs.size());
        for (const Run& run : runs) {
            responses.push_back(recommendItems(*context, *imageSearch, run, request));
        }
        return responses;
    };
    requestRunner_.start(recommend,
                         [this](const std::vector<RecommendResponse>& responses) { handleResponses(responses); });
}

ResultRow ExploreController::makeResultRow(const RecommendResponse& response, const RecommendResponse* baseline) const {
    // The loaded model's copy of the run does not follow a rename.
    const Run* run = getSession().getRunList().findLatestRun(response.loadedModel->run.config);
    ResultRow row{.runName = toQString((run != nullptr ? *run : response.loadedModel->run).name),
                  .cards = makeCards(response.suggestions),
                  .remark = toQString(describeEmptyList(response.emptyReason))};
    const auto rules = getContext()->getRules();
    const ItemIndex seedItem = request_.seedItem;
    const CandidateFilter filter(getCatalog(), *rules, seedItem == noItem ? Item() : getCatalog()[seedItem], seedItem);
    for (Card& card : row.cards) {
        card.setActionBadge(filter.getAction(card.item));
        if (!response.explanations.empty()) {
            card.setExplanation(response.explanations[card.rank - 1]);
        }
        if (baseline != nullptr) {
            const ScoredItems& items = baseline->suggestions;
            const auto found = std::ranges::find(items, card.item, &ScoredItem::item);
            card.baselineRank = found == items.end() ? 0 : static_cast<int>(found - items.begin()) + 1;
        }
    }
    return row;
}

void ExploreController::handleResponses(const std::vector<RecommendResponse>& responses) {
    results_ = {};
    for (const RecommendResponse* baseline = nullptr; const RecommendResponse& response : responses) {
        results_.pinnedRows.push_back(makeResultRow(response, std::exchange(baseline, &response)));
        if (response.loadedModel->run.config == variants_.getConfig()) {
            results_.selectedResponse = response;
        }
    }
    if (results_.pinnedRows.size() > variants_.getPinnedConfigs().size()) {
        results_.currentRow = std::move(results_.pinnedRows.back());
        results_.pinnedRows.pop_back();
    }
    if (results_.selectedResponse) {
        const auto preload = [context = getContext(),
                              model = results_.selectedResponse->loadedModel](const TaskRunner::IsStale& isStale) {
            preloadModels(context->getModelCache(), *model, isStale);
            return true;
        };
        preloadRunner_.start(preload, [](bool) {});
    }
    Q_EMIT resultsChanged();
}

} // namespace goeswith
