#include "app/services/training/scoring_eligibility.h"

#include "app/workspace/model_provenance.h"
#include "core/models/registry/model_registry.h"
#include "core/util/error.h"
#include "database/stores/run_store.h"

#include <format>
#include <utility>

namespace goeswith {
namespace {

std::string describeScoringProblem(const Run& run, const ScoringProblem& problem) {
    using enum ScoringProblem::Kind;
    switch (problem.kind) {
    case Refitted:
        return std::format("The run \"{}\" was refitted on all labels, so it has no held-out test score.", run.name);
    case CustomerProtocol:
        return std::format("The run \"{}\" holds out customers' latest interactions, not items. "
                           "Compare such runs with \"goeswith survey\".",
                           run.name);
    case OutdatedData:
        return std::format("The run \"{}\" was trained on other data, other features or another split than "
                           "the workspace has now, so it cannot be compared. Train it again.",
                           run.name);
    case TimeSplitChanged:
        return std::format("The data has changed since the run \"{}\", and so has its split by time. Train it again.",
                           run.name);
    case TestItemLeaked:
        return std::format(
            "The split has changed: the run \"{}\" has seen {}, which is now a test item. Train it again.", run.name,
            Json(problem.itemId).dump());
    }
    std::unreachable();
}

} // namespace

std::optional<ScoringProblem> findScoringProblem(const WorkspaceData& data, const Run& run,
                                                 const ScoringRequirements& requirements) {
    using enum ScoringProblem::Kind;
    if (run.config.refit) {
        return ScoringProblem{.kind = Refitted};
    }
    const bool isCustomerModel = findModel(run.config.modelName).isCustomerModel(run.config);
    if (requirements.requiresItemProtocol && isCustomerModel) {
        return ScoringProblem{.kind = CustomerProtocol};
    }
    if ((requirements.requiresCurrentData && !data.isCurrent(run)) ||
        (requirements.featureProvider != nullptr && !requirements.featureProvider->hasCurrentFeatures(run))) {
        return ScoringProblem{.kind = OutdatedData};
    }
    if (run.dataFingerprint == data.getFingerprint()) {
        return std::nullopt;
    }
    if (isCustomerModel) {
        return ScoringProblem{.kind = TimeSplitChanged};
    }
    if (auto itemId = findLeakedTestItem(loadModelFile(data.getDirectory(), run), data.getCatalog())) {
        return ScoringProblem{.kind = TestItemLeaked, .itemId = std::move(*itemId)};
    }
    return std::nullopt;
}

void validateScorable(const WorkspaceData& data, const Run& run, const ScoringRequirements& requirements) {
    if (const auto problem = findScoringProblem(data, run, requirements)) {
        throw InputError(describeScoringProblem(run, *problem));
    }
}

} // namespace goeswith
