#include "app/services/recommendation/explore.h"

#include "app/services/recommendation/customer_recommendations.h"
#include "app/services/training/runs.h"
#include "app/services/training/training_configs.h"
#include "app/workspace/link_provider.h"
#include "core/evaluation/protocol.h"

#include <chrono>
#include <ranges>

namespace goeswith {
namespace {

/// A ranker for one request, together with the objects that it references.
struct RequestRanker {
    RequestRanker(const WorkspaceContext& context, ImageSearch& imageSearch, const Run& run,
                  const RecommendRequest& request)
        : model(context.getModelCache().loadModel(run)), rules(context.getRules()),
          seed(request.seedItem != noItem ? Seed{.item = request.seedItem}
                                          : imageSearch.makeSeed(request.imagePath, request.imageCategory, run.config)),
          ranker(model->makeRanker(seed, *rules)), options(request.options) {
        if (request.personalization) {
            const auto customerModel = context.getModelCache().loadModel(request.personalization->run);
            customerScores = computeCustomerScores(*customerModel, request.personalization->customer);
            options.customerScores = customerScores;
        }
    }

    EmptyListReason findEmptyReason() const {
        if (const std::vector<ItemIndex>* scorableItems = ranker.getScorer().getScorableItems()) {
            return scorableItems->empty() ? EmptyListReason::UnknownSeed : EmptyListReason::NoScorableCandidate;
        }
        return rules->filters.countActive() > 0 ? EmptyListReason::Filtered : EmptyListReason::NoCandidate;
    }

    RecommendResponse makeResponse(ScoredItems suggestions) const {
        RecommendResponse response;
        response.loadedModel = model;
        response.suggestions = std::move(suggestions);
        if (response.suggestions.empty()) {
            response.emptyReason = findEmptyReason();
        }
        return response;
    }

    std::shared_ptr<const LoadedModel> model;
    std::shared_ptr<const RuleSet> rules;
    Seed seed;
    Ranker ranker;
    RankOptions options;
    std::vector<float> customerScores;
};

bool requestsPublishedList(const RecommendRequest& request) {
    return request.targetCategory == noCategory && !request.usesRoundRobin;
}

std::vector<ItemIndex> getSuggestedItems(const RecommendResponse& response) {
    return response.suggestions | std::views::transform(&ScoredItem::item) | std::ranges::to<std::vector>();
}

RecommendResponse recommendPublishedList(const WorkspaceContext& context, ImageSearch& imageSearch, const Run& run,
                                         const RecommendRequest& request) {
    const RequestRanker ranking(context, imageSearch, request.publishedRun.value_or(run), request);
    RecommendResponse response =
        ranking.makeResponse(buildPublishedList(*ranking.model, ranking.seed, ranking.rules, ranking.options));
    response.loadedModel = context.getModelCache().loadModel(run);
    if (request.needsExplanations) {
        response.explanations = explainPublishedList(*ranking.model, ranking.seed, getSuggestedItems(response));
    }
    return response;
}

/// Sets the recall and the search durations of `response`.
void measureIndexRecall(const Ranker& ranker, CategoryIndex targetCategory, RecommendResponse& response) {
    const auto searchTopItems = [&](SearchMode mode, double& milliseconds) {
        const auto startTime = std::chrono::steady_clock::now();
        ScoredItems items = ranker.rankInCategory(targetCategory, {.count = metricCutoff, .search = mode});
        milliseconds = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - startTime).count();
        return items;
    };
    const ScoredItems exactItems = searchTopItems(SearchMode::Exact, response.exactMilliseconds);
    const ScoredItems indexItems = searchTopItems(SearchMode::Index, response.indexMilliseconds);
    response.recall = computeRecall(indexItems, exactItems);
}

} // namespace

RecommendResponse recommendItems(const WorkspaceContext& context, ImageSearch& imageSearch, const Run& run,
                                 const RecommendRequest& request) {
    if (requestsPublishedList(request)) {
        return recommendPublishedList(context, imageSearch, run, request);
    }
    const RequestRanker ranking(context, imageSearch, run, request);
    const CategoryIndex target = request.targetCategory;
    RecommendResponse response = ranking.makeResponse(ranking.ranker.rankItems(target, ranking.options));
    const Recommender& recommender = *ranking.model->recommender;
    if (request.seedItem != noItem && request.needsExplanations) {
        response.explanations = context.getData().getPurchases().explainItems(
            request.seedItem, getSuggestedItems(response), recommender.getCandidateVectors());
    }
    if (target != noCategory && request.options.discovery == 0 &&
        ranking.ranker.getScorer().retrieveCandidates(target, 1, SearchMode::IndexIfReady) &&
        recommender.isIndexed(target)) {
        measureIndexRecall(ranking.ranker, target, response);
    }
    return response;
}

RecommendResponse findSimilarItems(const WorkspaceContext& context, ImageSearch& imageSearch, const Run& run,
                                   const RecommendRequest& request) {
    const RequestRanker ranking(context, imageSearch, run, request);
    return ranking.makeResponse(ranking.ranker.rankCatalog(ranking.options));
}

ItemRankExplanation explainItemRank(const WorkspaceContext& context, ImageSearch& imageSearch, const Run& run,
                                    const RecommendRequest& request, ItemIndex item) {
    if (requestsPublishedList(request)) {
        const RequestRanker ranking(context, imageSearch, request.publishedRun.value_or(run), request);
        return explainOmission(*ranking.model, ranking.seed, ranking.rules, item, ranking.options);
    }
    const RequestRanker ranking(context, imageSearch, run, request);
    return ranking.ranker.explainRank(item, request.targetCategory, ranking.options);
}

std::vector<ItemIndex> recommendSet(const LoadedModel& model, const RuleSet& rules,
                                    const SetCompletionRequest& request) {
    return completeSet(model.data->getCatalog(), request,
                       [&](ItemIndex item) { return model.makeRanker({.item = item}, rules); });
}

void preloadModels(const ModelCache& modelCache, const LoadedModel& model, const std::function<bool()>& isStale) {
    const WorkspaceData& data = *model.data;
    for (CategoryIndex category = 0; category < data.getCatalog().getCategoryCount() && !isStale(); ++category) {
        model.recommender->warmUpCategory(category);
    }
    const std::vector<Run> runs = listRuns(data);
    const Run* publishedRun = findPublishedRun(runs);
    if (publishedRun != nullptr && publishedRun->id == model.run.id && model.links && !isStale()) {
        model.links->getScorer();
    }
    // Two cache slots are reserved for the displayed run and a pinned one.
    std::size_t freeSlotCount = modelCache.getCapacity() - 2;
    for (const ConfigVariant& variant : listAblationVariants(data, model.run.config)) {
        const Run* run = findRun(data, runs, variant.config);
        if (run == nullptr || run->id == model.run.id || freeSlotCount == 0 || isStale()) {
            continue;
        }
        --freeSlotCount;
        try {
            modelCache.loadModel(*run);
        } catch (const std::exception&) {
            // The error is reported when the run is requested.
            return;
        }
    }
}

} // namespace goeswith
