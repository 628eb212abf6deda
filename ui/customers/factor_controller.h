#pragma once

#include "app/services/recommendation/customer_recommendations.h"
#include "ui/common/view_controller.h"

namespace goeswith {

/// Loads the latent factors of a run while it is active, and stores the names that the user gives them.
class FactorController : public ViewController {
    Q_OBJECT

public:
    explicit FactorController(Session& session);

    /// Empty if the run's model has no factors, or if they are not loaded yet.
    const std::vector<FactorView>& getFactors() const { return factors_; }
    int getCurrentIndex() const { return currentIndex_; }

    /// `run` may be null.
    void setRun(const Run* run);
    void setCurrentIndex(int index) { currentIndex_ = index; }
    void renameCurrentFactor(const QString& name);

Q_SIGNALS:
    void factorsCleared();
    void factorsLoaded();

private:
    void handleActivation() override { requestFactors(); }
    void requestFactors();

    std::optional<Run> run_;
    std::vector<FactorView> factors_;
    int currentIndex_ = 0;
    TaskRunner loadRunner_;
};

} // namespace goeswith
