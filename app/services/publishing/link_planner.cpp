#include "app/services/publishing/link_planner.h"

#include "app/workspace/link_provider.h"
#include "database/platforms/link_format.h"
#include "database/platforms/platform_registry.h"
#include "database/stores/link_store.h"

#include <ranges>

namespace goeswith {
namespace {

/// An unreviewed link is replaced once the least probable suggestion is more than this many times as probable.
constexpr float retentionRatio = 1.3F;
/// An extra link's probability must exceed the median of the approved links by this factor.
constexpr float extraLinkProbabilityRatio = 1.3F;
/// For a model without a link score, an unreviewed link is kept while its rank is at most this.
constexpr std::size_t maxRetentionRank = 24;
/// The number of suggestions that may be added to a list that is filled with approved links.
constexpr std::size_t maxExtraLinkCount = 2;

/// Returns `publishedListLength` plus the number of extra links. Approved links are never replaced, so without extra
/// links a fully approved list could never gain a new product.
std::size_t computeListLength(const ListBuilder& builder, const CandidateFilter& filter, ItemIndex seedItem,
                              std::span<const ItemIndex> suggestions) {
    const std::vector<ItemIndex> decidedItems = filter.getDecidedItems();
    auto probabilities =
        decidedItems |
        std::views::filter([&](ItemIndex item) { return filter.getAction(item) == RuleAction::Approve; }) |
        std::views::transform([&](ItemIndex item) { return builder.getProbability(seedItem, item); }) |
        std::ranges::to<std::vector>();
    if (probabilities.empty()) {
        return publishedListLength;
    }
    std::ranges::sort(probabilities);
    const float minProbability = extraLinkProbabilityRatio * probabilities[probabilities.size() / 2];
    const auto isExtraLink = [&](ItemIndex item) { return builder.getProbability(seedItem, item) > minProbability; };
    const std::size_t extraCount = std::ranges::distance(suggestions | std::views::take_while(isExtraLink));
    return std::clamp(decidedItems.size() + extraCount, publishedListLength, publishedListLength + maxExtraLinkCount);
}

} // namespace

LinkPlanner::LinkPlanner(std::shared_ptr<const WorkspaceContext> context, std::string_view format,
                         std::shared_ptr<const LoadedModel> model, const ProgressCallbacks& callbacks)
    : context_(std::move(context)), format_(findLinkFormat(format)), model_(std::move(model)) {
    if (model_ && model_->links) {
        model_->links->getListBuilder(context_->getRules(), callbacks);
    }
    const Catalog& catalog = context_->getCatalog();
    Workspace workspace(context_->getDirectory());
    const std::string primaryPlatform = getPrimaryPlatform(workspace);
    listings_ = loadListings(workspace, catalog, format_.isPlatform ? format_.name : primaryPlatform);
    hasListings_ =
        std::ranges::any_of(listings_, [](const Listing& listing) { return listing.presence != Presence::Unlisted; });
    if (!hasListings_ && !primaryPlatform.empty()) {
        inheritedListings_ = loadListings(workspace, catalog, primaryPlatform);
    }
    for (ItemIndex item = 0; item < catalog.size(); ++item) {
        if (availabilities_.emplace_back(computeAvailability(item)) != Availability::Available) {
            excludedItems_.push_back(item);
        }
        updateRenamedTargets(listings_[item].links.live);
        for (PendingList& row : listings_[item].links.pending) {
            updateRenamedTargets(row.links);
        }
    }
}

Availability LinkPlanner::computeAvailability(ItemIndex item) const {
    const Item& product = context_->getCatalog()[item];
    const Presence presence = (inheritedListings_.empty() ? listings_ : inheritedListings_)[item].presence;
    if (product.status != ItemStatus::Offered || product.isSoldOut() || product.price == 0 ||
        presence == Presence::Deleted) {
        return Availability::Unavailable;
    }
    const bool isUnknownToPlatform = format_.isPlatform && hasListings_ && presence == Presence::Unlisted;
    if (presence == Presence::Missing || isUnknownToPlatform || format_.getLinkText(product, listings_[item]).empty()) {
        return Availability::Unconfirmed;
    }
    return Availability::Available;
}

// A link keeps the former id of a renamed target until an import includes that link again.
void LinkPlanner::updateRenamedTargets(LinkList& links) const {
    const Catalog& catalog = context_->getCatalog();
    for (Link& link : links) {
        if (link.item != noItem && link.text != catalog[link.item].id && catalog.findItem(link.text) == link.item &&
            catalog[link.item].id == listings_[link.item].reference && !listings_[link.item].areLinksKnown) {
            link.text = listings_[link.item].reference;
        }
    }
}

LinkChange LinkPlanner::planProduct(ItemIndex seedItem, const std::shared_ptr<const RuleSet>& rules) const {
    const Catalog& catalog = context_->getCatalog();
    const ProductLinks& links = listings_[seedItem].links;
    MergeRequest request{
        .seedItem = seedItem,
        .getAvailability = [this](ItemIndex item) { return availabilities_[item]; },
        .getLinkText = [&](ItemIndex item) { return format_.getLinkText(catalog[item], listings_[item]); },
        .listLength = publishedListLength,
        .maxLinkCount = format_.maxLinkCount};
    for (const Link& link : inheritedListings_.empty() ? LinkList() : inheritedListings_[seedItem].links.live) {
        if (link.origin == LinkOrigin::HandPicked && link.item != noItem) {
            request.inherited.push_back(link.item);
        }
    }
    const CandidateFilter filter(catalog, *rules, catalog[seedItem], seedItem);
    if (!model_ || catalog[seedItem].status != ItemStatus::Offered) {
        return mergeLinks(links, filter, request);
    }
    const auto builder = model_->links ? model_->links->getListBuilder(rules) : nullptr;
    std::vector<ItemIndex> skippedItems = filter.getDecidedItems();
    skippedItems.append_range(links.deleted | std::views::transform(&DeletedLink::item));
    const RankOptions options{.count = (builder ? publishedListLength : maxRetentionRank) + skippedItems.size(),
                              .excludedItems = excludedItems_};
    const ScoredItems rankedItems = builder
                                        ? builder->buildList({.item = seedItem}, filter, options)
                                        : model_->makeRanker({.item = seedItem}, *rules).rankAcrossCategories(options);
    const auto suggestions =
        rankedItems | std::views::transform(&ScoredItem::item) |
        std::views::filter([&](ItemIndex item) { return !std::ranges::contains(skippedItems, item); }) |
        std::views::take(publishedListLength) | std::ranges::to<std::vector>();
    request.suggestions = &suggestions;
    request.isOutranked = [&](ItemIndex item) {
        if (!builder) {
            return !std::ranges::contains(rankedItems, item, &ScoredItem::item);
        }
        const auto getProbability = [&](ItemIndex target) { return builder->getProbability(seedItem, target); };
        return !suggestions.empty() && !std::ranges::contains(suggestions, item) &&
               retentionRatio * getProbability(item) <
                   std::ranges::min(suggestions | std::views::transform(getProbability));
    };
    if (builder && skippedItems.size() + maxExtraLinkCount > publishedListLength) {
        request.listLength = std::min(format_.maxLinkCount, computeListLength(*builder, filter, seedItem, suggestions));
    }
    return mergeLinks(links, filter, request);
}

} // namespace goeswith
