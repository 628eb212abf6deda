#pragma once

#include "ui/common/view_controller.h"

namespace goeswith {

/// Queues the paper's evaluation or a hyperparameter search, and keeps the last result until the workspace changes.
class StudyController : public ViewController {
    Q_OBJECT

public:
    explicit StudyController(Session& session);

    const std::vector<ReportTable>& getTables() const { return tables_; }
    /// The directory of the HTML report; empty unless the last result is a study's.
    const std::string& getReportDirectory() const { return reportDirectory_; }

    void startStudy(int randomSeedCount);
    void startTuning(const std::string& modelName, double budgetSeconds);

Q_SIGNALS:
    void resultChanged();

private:
    void setResult(std::vector<ReportTable> tables, std::string reportDirectory);

    std::vector<ReportTable> tables_;
    std::string reportDirectory_;
};

} // namespace goeswith
