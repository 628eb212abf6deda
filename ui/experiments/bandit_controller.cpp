#include "ui/experiments/bandit_controller.h"

#include "app/reporting/bandit_text.h"
#include "app/services/training/scoring_eligibility.h"
#include "core/models/registry/model_registry.h"
#include "core/util/error.h"

namespace goeswith {

BanditController::BanditController(Session& session)
    : ViewController(session), simulationRunner_(session.getErrors().getHandler()) {
    connect(&session.getWorkspace(), &WorkspaceController::workspaceChanged, this, &BanditController::stopSimulation);
}

void BanditController::handleActivation() {
    if (arms_.rates.empty() && settings_.armSource == ArmSource::Rates) {
        startSimulation();
    }
}

std::function<BanditArms()> BanditController::makeArmLoader() const {
    if (settings_.armSource == ArmSource::Rates) {
        return [ratesText = settings_.ratesText] { return parseArmRates(ratesText); };
    }
    const auto context = getContext();
    std::vector<Run> runs;
    if (settings_.armSource == ArmSource::Runs) {
        std::ranges::copy_if(getRuns(), std::back_inserter(runs), [&](const Run& run) {
            return !findScoringProblem(context->getData(), run, {.requiresCurrentData = true});
        });
        return [context, runs] { return makeRunArms(context->getModelCache(), runs); };
    }
    std::ranges::copy_if(getRuns(), std::back_inserter(runs), [](const Run& run) {
        return findModel(run.config.modelName).family == ModelDefinition::Family::Complements;
    });
    return [context, runs, seedItem = getSession().getNavigator().getSeedItem()] {
        if (runs.empty() || seedItem == noItem) {
            throw InputError(tr("Train a model and choose a seed in Explore first.").toStdString());
        }
        return makeSuggestionArms(*context->getModelCache().loadModel(runs.front()), *context->getRules(), seedItem);
    };
}

void BanditController::startSimulation() {
    struct Setup {
        BanditArms arms;
        std::shared_ptr<BanditSimulation> simulation;
    };
    Q_EMIT simulationStarted();
    const BanditOptions options{.roundCount = static_cast<std::size_t>(settings_.roundCount),
                                .repeatCount = static_cast<std::size_t>(settings_.repeatCount)};
    const auto setUp = [options, loadArms = makeArmLoader()] {
        const BanditArms arms = loadArms();
        return Setup{.arms = arms, .simulation = std::make_shared<BanditSimulation>(arms.rates, options)};
    };
    simulationRunner_.start(setUp, [this](const Setup& setup) {
        arms_ = setup.arms;
        Q_EMIT armsChanged();
        advanceSimulation(setup.simulation);
    });
}

void BanditController::advanceSimulation(const std::shared_ptr<BanditSimulation>& simulation) {
    const auto advance = [simulation] {
        simulation->advance();
        return makeRegretFigure(*simulation);
    };
    simulationRunner_.start(advance, [this, simulation](const Figure& regret) {
        Q_EMIT regretChanged(regret);
        if (!simulation->isFinished()) {
            advanceSimulation(simulation);
        }
    });
}

} // namespace goeswith
