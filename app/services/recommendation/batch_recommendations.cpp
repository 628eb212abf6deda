#include "app/services/recommendation/batch_recommendations.h"

#include "app/services/catalog_lookup.h"
#include "app/services/recommendation/link_lists.h"
#include "app/services/table_input.h"
#include "app/workspace/link_provider.h"
#include "core/evaluation/protocol.h"
#include "core/models/registry/model_registry.h"
#include "core/util/error.h"
#include "core/util/parallel.h"

#include <format>
#include <unordered_map>

namespace goeswith {

void validateItemModel(const Run& run) {
    if (!findModel(run.config.modelName).recommendsForItems()) {
        throw InputError(
            std::format("The run \"{}\" recommends for customers, not for items. Give it a --customer.", run.name));
    }
}

std::vector<CategoryQuery> readQueries(const Path& file, const Catalog& catalog) {
    std::vector<CategoryQuery> queries;
    // Seeds and categories repeat across rows, so the previous seed and all categories are cached.
    std::unordered_map<std::string_view, CategoryIndex> categoriesByName{{"", noCategory}};
    readColumnPairs(file, "seed_id", "category", [&](std::string_view seedId, std::string_view categoryName) {
        const bool isSameSeed = !queries.empty() && catalog[queries.back().seedItem].id == seedId;
        const ItemIndex seedItem = isSameSeed ? queries.back().seedItem : getItemIndex(catalog, seedId);
        auto category = categoriesByName.find(categoryName);
        if (category == categoriesByName.end()) {
            category = categoriesByName.emplace(categoryName, getCategoryIndex(catalog, categoryName)).first;
        }
        queries.push_back({.seedItem = seedItem, .target = category->second});
    });
    return queries;
}

std::vector<ScoredItems> recommendForQueries(const LoadedModel& model, const std::shared_ptr<const RuleSet>& rules,
                                             std::span<const CategoryQuery> queries, const RankOptions& options,
                                             bool usesRoundRobin) {
    const auto isPublished = [&](const CategoryQuery& query) { return query.target == noCategory && !usesRoundRobin; };
    if (model.links && std::ranges::any_of(queries, isPublished)) {
        // Built before the parallel loop, so that building it can use all cores.
        model.links->getListBuilder(rules);
    }
    std::vector<ScoredItems> lists(queries.size());
    const auto seedGroups = groupQueriesBySeed(queries);
    const std::size_t chunkSize = std::clamp<std::size_t>(seedGroups.size() / 32, 1, 8);
    // The seeds of a chunk process their n-th queries together. These usually share a target category, whose candidate
    // vectors then stay in the CPU cache.
    parallelForChunks(seedGroups.size(), chunkSize, [&](std::size_t begin, std::size_t end) {
        std::vector<Ranker> rankers;
        std::size_t maxQueryCount = 0;
        for (std::size_t group = begin; group < end; ++group) {
            rankers.push_back(model.makeRanker({.item = seedGroups[group].front().seedItem}, *rules));
            maxQueryCount = std::max(maxQueryCount, seedGroups[group].size());
        }
        for (std::size_t queryIndex = 0; queryIndex < maxQueryCount; ++queryIndex) {
            for (std::size_t group = begin; group < end; ++group) {
                if (queryIndex >= seedGroups[group].size()) {
                    continue;
                }
                const CategoryQuery& query = seedGroups[group][queryIndex];
                lists[&query - queries.data()] =
                    isPublished(query) ? buildPublishedList(model, {.item = query.seedItem}, rules, options)
                                       : rankers[group - begin].rankItems(query.target, options);
            }
        }
    });
    return lists;
}

} // namespace goeswith
