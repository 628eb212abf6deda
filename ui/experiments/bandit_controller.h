#pragma once

#include "app/services/experiments/bandit_experiments.h"
#include "core/models/bandits/bandit_simulation.h"
#include "ui/common/view_controller.h"

namespace goeswith {

/// Simulates every bandit policy on arms with known click rates, and reports the regret after each batch of rounds.
///
/// When it becomes active without a simulation, it starts one, unless the arms depend on trained runs.
class BanditController : public ViewController {
    Q_OBJECT

public:
    enum class ArmSource {
        /// `Settings::ratesText`.
        Rates,
        /// The suggestions of the oldest complement run for Explore's seed.
        Suggestions,
        /// The runs that can be scored, each with its HR@10 as the rate.
        Runs
    };
    struct Settings {
        ArmSource armSource = ArmSource::Rates;
        /// See `parseArmRates`.
        std::string ratesText = "10% 20% 25% 35% 45%";
        int roundCount = 20'000;
        int repeatCount = 40;
    };

    explicit BanditController(Session& session);

    const Settings& getSettings() const { return settings_; }
    /// The arms of the last simulation.
    const BanditArms& getArms() const { return arms_; }

    /// They apply to the next simulation.
    void setSettings(Settings settings) { settings_ = std::move(settings); }
    void startSimulation();
    void stopSimulation() { simulationRunner_.cancel(); }

Q_SIGNALS:
    void simulationStarted();
    void armsChanged();
    void regretChanged(const goeswith::Figure& regret);

private:
    void handleActivation() override;
    /// Returns a function that computes the arms of `settings_` and may run on any thread.
    std::function<BanditArms()> makeArmLoader() const;
    void advanceSimulation(const std::shared_ptr<BanditSimulation>& simulation);

    Settings settings_;
    BanditArms arms_;
    TaskRunner simulationRunner_;
};

} // namespace goeswith
