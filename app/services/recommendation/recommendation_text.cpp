#include "app/services/recommendation/recommendation_text.h"

#include "app/reporting/explanation_text.h"

#include <format>
#include <utility>

namespace goeswith {
namespace {

std::string describeLinkStatus(const LinkStatus& status) {
    using enum LinkStatus::Kind;
    switch (status.kind) {
    case Listed:
        return status.rank ? std::format("It is in the list, at place {}.", *status.rank) : "It is in the list.";
    case SoldOut:
        return "It is sold out.";
    case Free:
        return "It is free.";
    case NotImported:
        return "It is not in the latest import.";
    case Deleted:
        return "This link was deleted in the shop. Pin it to put it back.";
    case OwnCategory:
        return "It is in the product's own category, which the filters leave out of published lists.";
    case Overexposed:
        return "It is in as many lists as one product may be, and is expected to sell more in those. Pin it to put it "
               "here too.";
    case NearDuplicate:
        return "It is nearly the same as a product that is in the list.";
    case Service:
        return "It is a service or a fee. Pin it to put it first.";
    case Outranked:
        return std::format(
            "It is expected in {} of this product's orders, and the list ends before that. Pin it to put it first.",
            formatPercentage(status.probability));
    }
    std::unreachable();
}

} // namespace

std::string describeEmptyList(std::optional<EmptyListReason> reason) {
    if (!reason) {
        return {};
    }
    switch (*reason) {
    case EmptyListReason::UnknownSeed:
        return "This model knows nothing of the seed: it needs the seed's own purchases, and training saw none.";
    case EmptyListReason::NoScorableCandidate:
        return "This model has seen the seed with nothing that could be shown here.";
    case EmptyListReason::Filtered:
        return "No item here passes the filters.";
    case EmptyListReason::NoCandidate:
        return "No item here can be suggested.";
    }
    std::unreachable();
}

std::string describeItemRank(const ItemRankExplanation& explanation) {
    if (const auto* rank = std::get_if<RankExplanation>(&explanation)) {
        return describeRank(*rank);
    }
    if (const auto* exclusion = std::get_if<Exclusion>(&explanation)) {
        return describeExclusion(*exclusion);
    }
    return describeLinkStatus(std::get<LinkStatus>(explanation));
}

} // namespace goeswith
