#pragma once

#include "app/workspace/workspace_data.h"

namespace goeswith {

class LinkProvider;

/// A run's model in memory, bound to the data that it serves.
struct LoadedModel {
    Run run;
    /// It may be newer than the data that the run was trained on.
    std::shared_ptr<const WorkspaceData> data;
    Dataset dataset;
    std::shared_ptr<const LabelStatistics> labelStatistics;
    std::unique_ptr<Recommender> recommender;
    /// Null unless the model belongs to the complements family.
    std::shared_ptr<const LinkProvider> links;

    /// This object and `rules` must outlive the ranker.
    Ranker makeRanker(const Seed& seed, const RuleSet& rules = getEmptyRuleSet()) const {
        return {dataset.getCatalog(), *labelStatistics, *recommender, seed, rules, dataset.imageFeatures.get()};
    }
};

} // namespace goeswith
