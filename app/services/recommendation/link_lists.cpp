#include "app/services/recommendation/link_lists.h"

#include "app/workspace/link_provider.h"
#include "core/links/link_explanation.h"

namespace goeswith {

ScoredItems buildPublishedList(const LoadedModel& model, const Seed& seed, const std::shared_ptr<const RuleSet>& rules,
                               const RankOptions& options) {
    if (!model.links) {
        return model.makeRanker(seed, *rules).rankAcrossCategories(options);
    }
    const Catalog& catalog = model.dataset.getCatalog();
    const CandidateFilter filter(catalog, *rules, seed.getItem(catalog), seed.item);
    return model.links->getListBuilder(rules)->buildList(seed, filter, options);
}

std::vector<Explanation> explainPublishedList(const LoadedModel& model, const Seed& seed,
                                              std::span<const ItemIndex> items) {
    if (model.links) {
        return explainLinks(model.links->getScorer(), model.data->getPurchases(), seed, items);
    }
    if (seed.item == noItem) {
        return {};
    }
    return model.data->getPurchases().explainItems(seed.item, items, model.recommender->getCandidateVectors());
}

ItemRankExplanation explainOmission(const LoadedModel& model, const Seed& seed,
                                    const std::shared_ptr<const RuleSet>& rules, ItemIndex item,
                                    const RankOptions& options) {
    using Kind = LinkStatus::Kind;
    if (!model.links) {
        return model.makeRanker(seed, *rules).explainRank(item, noCategory, options);
    }
    const Catalog& catalog = model.dataset.getCatalog();
    const CandidateFilter filter(catalog, *rules, seed.getItem(catalog), seed.item);
    if (!filter.isAllowed(item)) {
        return filter.explainExclusion(item);
    }
    const auto builder = model.links->getListBuilder(rules);
    const ScoredItems list = builder->buildList(seed, filter, options);
    switch (builder->findOmission(seed, filter, list, item)) {
    case ListOmission::None:
        return LinkStatus{.kind = Kind::Listed,
                          .rank = std::ranges::find(list, item, &ScoredItem::item) - list.begin() + 1};
    case ListOmission::Unavailable:
        return LinkStatus{.kind = catalog[item].isSoldOut() ? Kind::SoldOut : Kind::Free};
    case ListOmission::OwnCategory:
        return LinkStatus{.kind = Kind::OwnCategory};
    case ListOmission::Overexposed:
        return LinkStatus{.kind = Kind::Overexposed};
    case ListOmission::NearDuplicate:
        return LinkStatus{.kind = Kind::NearDuplicate};
    case ListOmission::Improbable:
    case ListOmission::Outranked:
        break;
    }
    const LinkScorer& scorer = model.links->getScorer();
    if (scorer.getSources().content.isService(item)) {
        return LinkStatus{.kind = Kind::Service};
    }
    const auto features = computeLinkFeatures(SeedEvidence(scorer.getSources(), seed), std::array{item});
    return LinkStatus{.kind = Kind::Outranked, .probability = scorer.getModel().predict(features).front()};
}

} // namespace goeswith
