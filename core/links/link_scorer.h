#pragma once

#include "core/links/link_candidates.h"
#include "core/links/link_model.h"
#include "core/util/progress.h"

namespace goeswith {

/// The scored candidates of every item, before rules and filters are applied.
struct LinkTable {
    /// A row for each item: its candidates with their probabilities, highest first.
    SparseMatrix candidates;
    /// `OrderStatistics::getSmoothedSales` for each item.
    std::vector<float> sales;
};

/// Computes link probabilities from the current catalog and orders, which may be newer than the model. Thread-safe.
class LinkScorer {
public:
    /// `content` must have the model's attribute names. `recommender` supplies the network's features if it has
    /// candidate vectors, and must outlive this object; it may be null.
    LinkScorer(std::shared_ptr<const ContentIndex> content, LinkModel model, const Recommender* recommender);

    const LinkSources& getSources() const { return sources_; }
    const LinkModel& getModel() const { return model_; }

    /// The best candidates that satisfy `isAllowed`, with their probabilities, highest first. A candidate that is
    /// clearly less probable than both a random product and the best candidate is omitted, unless `keepsImprobable`.
    std::vector<SparseEntry> scoreSeed(const Seed& seed, const ItemPredicate& isAllowed,
                                       bool keepsImprobable = false) const;
    /// `scoreSeed` for every item of the catalog, without a filter.
    LinkTable scoreCatalog(const ProgressCallbacks& callbacks = {}) const;

private:
    std::shared_ptr<const ContentIndex> content_;
    LinkModel model_;
    LinkSources sources_;
};

} // namespace goeswith
