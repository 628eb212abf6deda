#include "ui/compare/compare_controller.h"

#include "app/services/experiments/report_writer.h"
#include "app/services/experiments/run_comparison.h"
#include "app/services/training/runs.h"

namespace goeswith {
namespace {

/// Reuses the results of the runs that `previous` has, which may be null.
std::shared_ptr<const RunComparison> buildComparison(const WorkspaceContext& context, const std::vector<Run>& runs,
                                                     const RunComparison* previous) {
    const auto getResults = [&](const Run& run) {
        if (previous != nullptr) {
            if (const auto found = std::ranges::find(previous->runs, run.id, &Run::id); found != previous->runs.end()) {
                return VariantResults{.label = run.name,
                                      .resultsBySeed = previous->results[found - previous->runs.begin()].resultsBySeed};
            }
        }
        return evaluateForComparison(context, run);
    };
    auto comparison = std::make_shared<RunComparison>(runs);
    for (const Run& run : runs) {
        comparison->results.push_back(getResults(run));
        comparison->curves.push_back(loadTrainingCurves(context.getData(), run));
    }
    comparison->report = compareRuns(context.getData(), runs, comparison->results);
    return comparison;
}

} // namespace

CompareController::CompareController(Session& session)
    : ViewController(session), selection_(session),
      comparisonRunner_([this](const QString& message) { Q_EMIT comparisonFailed(message); }),
      exportRunner_(session.getErrors().getHandler()) {
    connect(&selection_, &RunSelectionController::checkedRunsChanged, this, &CompareController::updateComparison);
}

void CompareController::updateComparison() {
    const std::vector<Run> runs = selection_.getCheckedRuns();
    const auto isSameRun = [](const Run& left, const Run& right) {
        return left.id == right.id && left.name == right.name;
    };
    if (!runs.empty() && std::ranges::equal(runs, requestedRuns_, isSameRun)) {
        return;
    }
    requestedRuns_ = runs;
    if (runs.empty()) {
        comparisonRunner_.cancel();
        comparison_ = nullptr;
        const bool hasScorableRun = std::ranges::any_of(getRuns(), [this](const Run& run) {
            return !findScoringProblem(getContext()->getData(), run, {.requiresCurrentData = true});
        });
        Q_EMIT stateChanged(hasScorableRun ? State::NoCheckedRuns : State::NoScorableRuns);
        return;
    }
    Q_EMIT stateChanged(State::Scoring);
    comparisonRunner_.start([context = getContext(), runs,
                             previous = comparison_] { return buildComparison(*context, runs, previous.get()); },
                            [this](const std::shared_ptr<const RunComparison>& comparison) {
                                comparison_ = comparison;
                                Q_EMIT stateChanged(State::Ready);
                            });
}

std::vector<std::string> CompareController::listCurveSeries() const {
    std::vector<std::string> names{validationSeries};
    for (const std::vector<CurvePoint>& points : comparison_->curves) {
        for (const CurvePoint& point : points) {
            if (!std::ranges::contains(names, point.series)) {
                names.push_back(point.series);
            }
        }
    }
    return names;
}

std::optional<WinsSelection>
CompareController::selectQueries(std::size_t winnerIndex,
                                 const std::function<bool(const QueryResult&)>& predicate) const {
    if (comparison_->results.size() < 2) {
        return std::nullopt;
    }
    WinsSelection selection{.winnerIndex = winnerIndex, .loserIndex = winnerIndex == 0 ? 1U : 0U};
    const std::vector<QueryResult>& referenceResults = comparison_->results.front().resultsBySeed.front();
    for (std::size_t index = 0; index < referenceResults.size(); ++index) {
        if (predicate(referenceResults[index])) {
            selection.queryIndices.push_back(index);
        }
    }
    return selection;
}

std::optional<WinsSelection> CompareController::selectAccuracyCell(int row) const {
    return selectQueries(row, [](const QueryResult&) { return true; });
}

std::optional<WinsSelection> CompareController::selectRarityCell(int row, int column) const {
    // Column 0 holds the run's name. Each other column is a point of the figure, whose x is the bin number from 1.
    const std::vector<Figure::Point>& points = comparison_->getRarityFigure().series.front().points;
    return selectQueries(
        row, [&](const QueryResult& result) { return column == 0 || result.rarityBin + 1 == points[column - 1].x; });
}

std::optional<WinsSelection> CompareController::selectCategoryPairCell(int row, int column) const {
    const CategoryPair pair = groupByCategoryPair(getCatalog(), comparison_->results.front()).at(row);
    // The table ends with one column for each run.
    const auto firstRunColumn =
        std::ssize(comparison_->getCategoryPairTable().header) - std::ssize(comparison_->results);
    return selectQueries(std::max<std::ptrdiff_t>(0, column - firstRunColumn), [&](const QueryResult& result) {
        return result.query.target == pair.target && getCatalog().getCategory(result.query.seedItem) == pair.source;
    });
}

void CompareController::exportComparison(const std::shared_ptr<const RunComparison>& comparison,
                                         const Path& directory) {
    const auto write = [context = getContext(), comparison, directory] {
        exportReport(context->getData(), comparison->report, directory, false);
        return directory;
    };
    exportRunner_.start(write, [this](const Path& writtenDirectory) { Q_EMIT comparisonExported(writtenDirectory); });
}

} // namespace goeswith
