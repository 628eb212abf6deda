#include "app/reporting/explanation_text.h"

#include "core/util/strings.h"

#include <format>
#include <utility>

namespace goeswith {
namespace {

std::string formatPurchaseCount(int count) {
    return count == 1 ? "once" : std::format("{} times", count);
}

std::string describeLinkEvidence(const Explanation& explanation, LinkEvidence evidence) {
    switch (evidence) {
    case LinkEvidence::OwnOrders:
        if (explanation.coPurchaseCount == 0) {
            return "Never bought together.";
        }
        return std::format("Bought together {}.", formatPurchaseCount(explanation.coPurchaseCount));
    case LinkEvidence::SimilarSeeds:
        return std::format("Bought {} with {}.", formatPurchaseCount(explanation.countSimilarSeedPurchases()),
                           explanation.similarSeeds.size() == 1
                               ? "a similar product"
                               : std::format("{} similar products", explanation.similarSeeds.size()));
    case LinkEvidence::CommonPartners:
        return "Both go with the same other products.";
    case LinkEvidence::SimilarPartners:
        return "It resembles what goes with this product or with similar ones.";
    case LinkEvidence::SharedTerms:
        if (explanation.sharedTerms.empty()) {
            return "Their details match.";
        }
        return std::format("They share: {}.", joinStrings(explanation.sharedTerms, ", "));
    case LinkEvidence::Image:
        return "Their photos match.";
    case LinkEvidence::Network:
        return "The neural model ranks it high for this product.";
    case LinkEvidence::Sales:
        return "It sells well, in a category that goes with this one.";
    }
    std::unreachable();
}

} // namespace

std::string formatPercentage(double fraction) {
    if (fraction < 0.001) {
        return "<0.1%";
    }
    return std::format("{:.{}f}%", 100 * fraction, fraction < 0.0995 ? 1 : 0);
}

std::string describeExplanation(const Explanation& explanation) {
    std::vector<std::string> sentences;
    if (!explanation.probability) {
        sentences.push_back(describeLinkEvidence(explanation, LinkEvidence::OwnOrders));
        if (!explanation.similarSeeds.empty()) {
            sentences.push_back(describeLinkEvidence(explanation, LinkEvidence::SimilarSeeds));
        }
        return joinStrings(sentences, " ");
    }
    sentences.push_back(
        std::format("Expected in {} of this product's orders.", formatPercentage(*explanation.probability)));
    for (const LinkEvidence evidence : explanation.evidence) {
        sentences.push_back(describeLinkEvidence(explanation, evidence));
    }
    if (explanation.isLowConfidence) {
        sentences.emplace_back("That is thin evidence, so judge it by eye.");
    }
    return joinStrings(sentences, "\n");
}

std::string describeExclusion(const Exclusion& exclusion) {
    switch (exclusion.reason) {
    case ExclusionReason::None:
        return {};
    case ExclusionReason::IsSeed:
        return "It is the seed itself.";
    case ExclusionReason::HiddenByPlatform:
        return "The shop hides it, or it is a gift card.";
    case ExclusionReason::Retired:
        return "It is retired.";
    case ExclusionReason::ItemHidden:
        return "A rule hides it everywhere.";
    case ExclusionReason::PairHidden:
        return "A rule hides it beside this seed.";
    case ExclusionReason::Rejected:
        return "It was rejected for this seed.";
    case ExclusionReason::CategoryHidden:
        return "A rule hides its category beside this seed's category.";
    case ExclusionReason::SoldOut:
        return "It is sold out, and a filter asks for stock.";
    case ExclusionReason::Price:
    case ExclusionReason::PriceRatio:
        if (!exclusion.price) {
            return "It has no price, and a filter is set on prices.";
        }
        return std::format("Its price of {:.2f} is outside the filter on {}.", *exclusion.price,
                           exclusion.reason == ExclusionReason::Price ? "prices" : "prices relative to the seed's");
    case ExclusionReason::Rating:
        return std::format("Its rating of {} is under the minimum of {}.", exclusion.rating.value_or(0),
                           exclusion.minRating);
    case ExclusionReason::Attribute:
        return std::format("Its {0} is \"{1}\", which the filter on {0} leaves out.", exclusion.attribute.name,
                           truncateText(exclusion.attribute.value));
    }
    std::unreachable();
}

std::string describeRank(const RankExplanation& explanation) {
    using Kind = RankExplanation::Kind;
    const std::string scope = explanation.categoryName.empty() ? "the catalog" : explanation.categoryName;
    switch (explanation.kind) {
    case Kind::Listed:
        return std::format("It is in the list, at place {}.", explanation.rank);
    case Kind::Excluded:
        return describeExclusion(explanation.exclusion);
    case Kind::Uncategorized:
        return "It has no category.";
    case Kind::SameCategory:
        return "It is in the seed's own category, so it is an alternative and no complement.";
    case Kind::Unscored:
        return "This model knows nothing of it beside this seed.";
    case Kind::DuplicateOfListed:
        return std::format("It is nearly the same as {}, which is in the list.", explanation.duplicateId);
    case Kind::DuplicateOfHigherRanked:
        return "It is nearly the same as an item that ranks higher.";
    case Kind::OtherCategory:
        return std::format("It ranks {} of {} in {}, which is not the category shown.", explanation.rank,
                           explanation.candidateCount, scope);
    case Kind::BelowCutoff:
        return std::format("It ranks {} of {} in {}, and the list ends before that. Pin it to put it first.",
                           explanation.rank, explanation.candidateCount, scope);
    }
    std::unreachable();
}

} // namespace goeswith
