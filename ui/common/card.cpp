#include "ui/common/card.h"

namespace goeswith {
namespace {

QString summarizeEvidence(const Explanation& explanation, LinkEvidence evidence) {
    switch (evidence) {
    case LinkEvidence::OwnOrders:
        return QCoreApplication::translate("Card", "%L1× together").arg(explanation.coPurchaseCount);
    case LinkEvidence::SimilarSeeds:
        return QCoreApplication::translate("Card", "%L1× look-alikes").arg(explanation.countSimilarSeedPurchases());
    case LinkEvidence::CommonPartners:
        return QCoreApplication::translate("Card", "same partners");
    case LinkEvidence::SimilarPartners:
        return QCoreApplication::translate("Card", "like a partner");
    case LinkEvidence::SharedTerms:
        return QCoreApplication::translate("Card", "matching details");
    case LinkEvidence::Image:
        return QCoreApplication::translate("Card", "matching photo");
    case LinkEvidence::Network:
        return QCoreApplication::translate("Card", "neural match");
    case LinkEvidence::Sales:
        break;
    }
    return QCoreApplication::translate("Card", "sells well");
}

} // namespace

void Card::setExplanation(const Explanation& newExplanation) {
    explanation = newExplanation;
    if (newExplanation.isLowConfidence) {
        evidenceText = QCoreApplication::translate("Card", "thin evidence");
    } else if (!newExplanation.evidence.empty()) {
        evidenceText = summarizeEvidence(newExplanation, newExplanation.evidence.front());
    } else if (newExplanation.coPurchaseCount > 0) {
        evidenceText = summarizeEvidence(newExplanation, LinkEvidence::OwnOrders);
    } else if (!newExplanation.similarSeeds.empty()) {
        evidenceText = summarizeEvidence(newExplanation, LinkEvidence::SimilarSeeds);
    }
}

void Card::setActionBadge(RuleAction action) {
    badge = getActionBadge(action);
    isBadgePositive = action == RuleAction::Approve;
}

std::vector<Card> makeCards(std::span<const ItemIndex> items) {
    std::vector<Card> cards(items.size());
    std::ranges::transform(items, cards.begin(), [](ItemIndex item) { return Card{.item = item}; });
    return cards;
}

std::vector<Card> makeCards(const ScoredItems& suggestions) {
    std::vector<Card> cards;
    for (const auto [item, score] : suggestions) {
        cards.push_back({.item = item, .rank = static_cast<int>(cards.size()) + 1, .score = score});
    }
    return cards;
}

QString getActionBadge(RuleAction action) {
    switch (action) {
    case RuleAction::Pin:
        return QCoreApplication::translate("Card", "pinned");
    case RuleAction::Boost:
        return QCoreApplication::translate("Card", "boosted");
    case RuleAction::Approve:
        return QCoreApplication::translate("Card", "✓ approved");
    default:
        return {};
    }
}

} // namespace goeswith
