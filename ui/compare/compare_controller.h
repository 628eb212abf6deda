#pragma once

#include "core/report/comparison.h"
#include "ui/compare/run_selection_controller.h"

namespace goeswith {

/// The test results of several runs. The first run is the reference; the vectors have one element for each run.
struct RunComparison {
    std::vector<Run> runs;
    std::vector<VariantResults> results = {};
    std::vector<std::vector<CurvePoint>> curves = {};
    /// From `compareRuns`.
    Report report = {};

    const ReportTable& getAccuracyTable() const { return report.tables.at(0); }
    const ReportTable& getSettingsTable() const { return report.tables.at(1); }
    const ReportTable& getRarityTable() const { return report.tables.at(2); }
    const ReportTable& getCategoryPairTable() const { return report.detailTables.front(); }
    const Figure& getRarityFigure() const { return report.figures.front(); }
};

/// Two runs of a `RunComparison`, and the test queries on which to compare them.
struct WinsSelection {
    std::size_t winnerIndex = 0;
    std::size_t loserIndex = 0;
    std::vector<std::size_t> queryIndices = {};
};

/// Evaluates the checked runs in the background, and maps a cell of a result table to the queries behind it.
class CompareController : public ViewController {
    Q_OBJECT

public:
    enum class State { NoScorableRuns, NoCheckedRuns, Scoring, Ready };

    explicit CompareController(Session& session);

    RunSelectionController& getSelection() { return selection_; }
    /// The last finished comparison; null if there is none or no run is checked.
    const std::shared_ptr<const RunComparison>& getComparison() const { return comparison_; }
    /// The validation series, then the other series of the comparison's curves.
    std::vector<std::string> listCurveSeries() const;

    /// @name Queries behind a table cell
    /// The cell's run is the winner. The loser is the reference run, or the second run if the winner is the reference.
    /// Each returns nothing if only one run is compared.
    /// @{
    std::optional<WinsSelection> selectAccuracyCell(int row) const;
    std::optional<WinsSelection> selectRarityCell(int row, int column) const;
    std::optional<WinsSelection> selectCategoryPairCell(int row, int column) const;
    /// @}

    /// Writes the tables and figures of `comparison` into `directory` in the background.
    void exportComparison(const std::shared_ptr<const RunComparison>& comparison, const Path& directory);

Q_SIGNALS:
    void stateChanged(goeswith::CompareController::State state);
    void comparisonFailed(const QString& message);
    void comparisonExported(const goeswith::Path& directory);

private:
    void updateComparison();
    std::optional<WinsSelection> selectQueries(std::size_t winnerIndex,
                                               const std::function<bool(const QueryResult&)>& predicate) const;

    RunSelectionController selection_;
    /// The runs of the last request; only their ids and names are compared.
    std::vector<Run> requestedRuns_;
    std::shared_ptr<const RunComparison> comparison_;
    TaskRunner comparisonRunner_;
    TaskRunner exportRunner_;
};

} // namespace goeswith
