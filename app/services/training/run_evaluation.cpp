#include "app/services/training/run_evaluation.h"

#include "app/services/training/scoring_eligibility.h"
#include "core/evaluation/customer_protocol.h"
#include "core/models/registry/model_registry.h"
#include "core/util/error.h"

namespace goeswith {

std::vector<QueryResult> evaluateRun(const LoadedModel& model, bool usesTargetCategory) {
    validateScorable(*model.data, model.run, {.requiresItemProtocol = true});
    const CatalogSnapshot& snapshot = model.data->getSnapshot();
    if (usesTargetCategory) {
        return evaluateWithTarget(snapshot, *model.labelStatistics, *model.recommender);
    }
    return evaluateWithoutTarget(snapshot, *model.labelStatistics, *model.recommender);
}

MetricSummary scoreRun(const LoadedModel& model, DataSplit split) {
    const TrainingConfig& config = model.run.config;
    const CatalogSnapshot& snapshot = model.data->getSnapshot();
    if (!findModel(config.modelName).isCustomerModel(config)) {
        if (split != DataSplit::Test) {
            throw InputError("This run's validation score is the one that \"goeswith models\" lists.");
        }
        return summarizeResults(snapshot.catalog, evaluateRun(model));
    }
    validateScorable(*model.data, model.run);
    MetricSummary summary =
        evaluateByCustomer(snapshot, *model.recommender, split, getScoredDepartment(snapshot.history, config));
    if (summary.empty()) {
        throw InputError("Nothing can be scored: no customer has a held-out interaction.");
    }
    return summary;
}

} // namespace goeswith
