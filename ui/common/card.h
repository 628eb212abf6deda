#pragma once

#include "core/ranking/explanation.h"
#include "core/ranking/ranker.h"

#include <QCoreApplication>

namespace goeswith {

/// One item of a `CardView`, with the annotations that are drawn on its image.
struct Card {
    ItemIndex item = 0;
    /// From 1; 0 if the card is not part of a ranking.
    int rank = 0;
    float score = 0;
    /// The item's rank in the list that this one is compared with, or 0 if that list lacks it.
    std::optional<int> baselineRank = {};
    /// Whether the item is a labeled complement of the seed.
    bool isTrueComplement = false;
    /// Short text at the top right of the image.
    QString badge = {};
    /// Draws `badge` in green instead of the accent color.
    bool isBadgePositive = false;
    /// Short text at the bottom of the image, or below the price if there is an `explanation`.
    QString evidenceText = {};
    std::optional<Explanation> explanation = {};

    /// Also sets `evidenceText` to a summary of the strongest evidence.
    void setExplanation(const Explanation& newExplanation);
    /// Sets `badge` and `isBadgePositive` for a rule's action.
    void setActionBadge(RuleAction action);
};

std::vector<Card> makeCards(std::span<const ItemIndex> items);
/// Also sets the ranks and the scores.
std::vector<Card> makeCards(const ScoredItems& suggestions);
/// Returns an empty string for an action that cards do not show.
QString getActionBadge(RuleAction action);

} // namespace goeswith
