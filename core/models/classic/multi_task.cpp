// Multi-task ALS over several rating criteria. A rating is the sum of a factorization that all criteria share and a
// more strongly regularized one for its criterion. The two are fitted alternately to each other's residuals.
#include "core/models/classic/classic_models.h"
#include "core/models/classic/factor_recommender.h"
#include "core/models/classic/interactions.h"

#include <map>

namespace goeswith {
namespace {

struct MultiTaskOptions : AlsOptions {
    /// If false, there are no shared factors and the criteria are independent.
    bool isJoint = true;
    /// Multipliers of `AlsOptions::penalty` in joint training.
    float sharedPenaltyMultiplier = 0.7F;
    float criterionPenaltyMultiplier = 15;
};

/// `ratings` minus the predictions of `factorization`, which may be empty.
SparseMatrix computeResiduals(SparseMatrix ratings, const Factorization& factorization) {
    if (factorization.rowFactors.empty()) {
        return ratings;
    }
    auto entry = ratings.getEntries().begin();
    for (std::size_t row = 0; row < ratings.getRowCount(); ++row) {
        for (const auto end = entry + ratings[row].size(); entry != end; ++entry) {
            entry->value -=
                dot(factorization.rowFactors.getRow(row), factorization.columnFactors.getRow(entry->column));
        }
    }
    return ratings;
}

/// Each cell's mean over those of `matrices` that have the cell. All must have the same row count.
SparseMatrix averageMatrices(const std::vector<SparseMatrix>& matrices) {
    struct CellTotal {
        float sum = 0;
        float count = 0;
    };
    SparseMatrix means;
    for (std::size_t row = 0; row < matrices.front().getRowCount(); ++row) {
        std::map<std::int32_t, CellTotal> totals;
        for (const SparseMatrix& matrix : matrices) {
            for (const auto [column, value] : matrix[row]) {
                totals[column].sum += value;
                ++totals[column].count;
            }
        }
        for (const auto& [column, total] : totals) {
            means.addEntry(column, total.sum / total.count);
        }
        means.endRow();
    }
    return means;
}

/// The problem of the shared factors: the mean residual of the criteria under their current `criterionFactors`.
AlsProblem makeSharedProblem(const std::vector<AlsProblem>& problems,
                             const std::vector<Factorization>& criterionFactors, float penaltyMultiplier) {
    std::vector<SparseMatrix> residuals;
    residuals.reserve(problems.size());
    for (std::size_t criterion = 0; criterion < problems.size(); ++criterion) {
        residuals.push_back(computeResiduals(problems[criterion].rows, criterionFactors[criterion]));
    }
    AlsProblem problem = problems.front();
    problem.rows = averageMatrices(residuals);
    problem.penalty *= penaltyMultiplier;
    return problem;
}

void fitMultiTask(const FitContext& context, const MultiTaskOptions& options, TrainingResult& result) {
    const Dataset& dataset = context.dataset;
    std::vector<AlsProblem> problems;
    for (int criterion = 0; criterion < std::ssize(dataset.getHistory().criteria); ++criterion) {
        SparseMatrix ratings = buildRatingMatrix(dataset, context.config, criterion);
        storeRatingScale(ratings, result);
        problems.push_back(
            makeRatingProblem(std::move(ratings), dataset.getCatalog().size(), options, context.config.randomSeed));
    }
    std::vector<Factorization> criterionFactors(problems.size());
    Factorization sharedFactors;
    const int passCount = options.isJoint ? 2 : 1;
    for (int pass = 1; pass <= passCount; ++pass) {
        if (options.isJoint) {
            // Only the last pass reports, so that the loss curve has one point for each iteration.
            sharedFactors = factorize(makeSharedProblem(problems, criterionFactors, options.sharedPenaltyMultiplier),
                                      pass == passCount ? context.callbacks : ProgressCallbacks());
            storeFactors(dataset, sharedFactors, sharedCriterion, result);
        }
        for (int criterion = 0; criterion < std::ssize(problems); ++criterion) {
            AlsProblem problem = problems[criterion];
            problem.rows = computeResiduals(std::move(problem.rows), sharedFactors);
            problem.penalty *= options.isJoint ? options.criterionPenaltyMultiplier : 1;
            criterionFactors[criterion] = factorize(problem);
            storeFactors(dataset, criterionFactors[criterion], criterion, result);
        }
    }
}

} // namespace

ModelDefinition defineMultiTaskModel() {
    ParameterSchema<MultiTaskOptions> schema;
    schema.include(makeRatingAlsSchema())
        .add(&MultiTaskOptions::isJoint, {.key = setting::jointCriteria,
                                          .label = "Joint",
                                          .help = "Share factors; off, each criterion has an independent model"})
        .add(&MultiTaskOptions::sharedPenaltyMultiplier, {.key = "shared_penalty",
                                                          .label = "Shared penalty",
                                                          .help = "Multiplies the penalty on the shared factors",
                                                          .minValue = 0.01,
                                                          .maxValue = 100,
                                                          .searchValues = {0.4, 0.7, 1}})
        .add(&MultiTaskOptions::criterionPenaltyMultiplier,
             {.key = "own_penalty",
              .label = "Own penalty",
              .help = "Multiplies the penalty on each criterion's own factors",
              .minValue = 0.01,
              .maxValue = 1000,
              .searchValues = {2, 5, 15, 50}});
    return defineClassicModel({.name = "multi-task",
                               .summary = "One factorisation of several rating criteria",
                               .requirement = DataRequirement::Criteria},
                              schema, {}, fitMultiTask, loadFactorRecommender);
}

} // namespace goeswith
