#include "app/services/training/runs.h"

#include "core/models/registry/model_registry.h"
#include "core/util/error.h"
#include "core/util/strings.h"
#include "database/stores/run_store.h"

#include <format>
#include <ranges>

namespace goeswith {

std::vector<Run> listRuns(const WorkspaceData& data) {
    Workspace workspace(data.getDirectory());
    return loadRuns(workspace);
}

Run findRunByName(const WorkspaceData& data, const std::string& name) {
    std::vector<std::string> quotedNames;
    for (const Run& run : listRuns(data)) {
        if (run.name == name) {
            return run;
        }
        quotedNames.push_back('"' + run.name + '"');
    }
    const std::string hint =
        quotedNames.empty() ? "Train one first." : "The runs are: " + joinStrings(quotedNames, ", ") + ".";
    throw InputError(std::format("There is no run \"{}\". {}", name, hint));
}

const Run* findRun(const WorkspaceData& data, const std::vector<Run>& runs, const TrainingConfig& config) {
    for (const Run& run : std::views::reverse(runs)) {
        if (run.config == config && data.isCurrent(run) &&
            run.decisionFingerprint == data.computeDecisionFingerprint(config)) {
            return &run;
        }
    }
    return nullptr;
}

const Run* findPublishedRun(const std::vector<Run>& runs) {
    // Of the neighbor models, only association rules find complements; the others find substitutes.
    const Run* rulesRun = nullptr;
    for (const Run& run : std::views::reverse(runs)) {
        if (!run.config.refit) {
            continue;
        }
        if (findModel(run.config.modelName).family == ModelDefinition::Family::Complements) {
            return &run;
        }
        if (rulesRun == nullptr && run.config.modelName == "rules") {
            rulesRun = &run;
        }
    }
    return rulesRun;
}

std::vector<CurvePoint> loadTrainingCurves(const WorkspaceData& data, const Run& run) {
    Workspace workspace(data.getDirectory());
    return loadCurvePoints(workspace, run.id);
}

void updateRunDetails(const WorkspaceData& data, const Run& run) {
    if (trimWhitespace(run.name).empty()) {
        throw InputError("A run needs a name.");
    }
    Workspace workspace(data.getDirectory());
    updateRun(workspace, run);
}

void deleteRun(const WorkspaceData& data, const Run& run) {
    Workspace workspace(data.getDirectory());
    deleteRunRecord(workspace, run);
}

} // namespace goeswith
