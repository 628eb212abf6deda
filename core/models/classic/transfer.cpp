// Transfer learning between departments. The purchases in a source department are side columns of the target
// department's implicit ALS problem, so that they inform the customers' factors. Validation selects their weight.
#include "core/evaluation/customer_protocol.h"
#include "core/models/classic/classic_models.h"
#include "core/models/classic/factor_recommender.h"
#include "core/util/error.h"
#include "core/util/strings.h"

#include <array>
#include <format>

namespace goeswith {
namespace {

/// The candidates for `AlsProblem::sideWeight`. The first ignores the source.
constexpr std::array sourceWeights{0.0F, 0.3F, 1.0F};

struct TransferOptions : AlsOptions {
    TransferOptions() : AlsOptions(implicitAlsDefaults) {}

    std::string sourceDepartment;
    std::string targetDepartment;
    /// If false, the source has weight 0.
    bool useTransfer = true;
};

/// Shape: customers × (target items, then source items).
AlsProblem makeTransferProblem(const FitContext& context, const TransferOptions& options, DataSplit lastSplit,
                               float sourceWeight) {
    const InteractionHistory& history = context.dataset.getHistory();
    const ItemIndex itemCount = context.dataset.getCatalog().size();
    const auto buildDepartmentMatrix = [&](const std::string& department) {
        return history.buildMatrix(lastSplit, InteractionHistory::MatrixValue::Count, 0,
                                   findDepartmentByName(history, department));
    };
    const SparseMatrix targetCounts = buildDepartmentMatrix(options.targetDepartment);
    const SparseMatrix sourceCounts = buildDepartmentMatrix(options.sourceDepartment);
    SparseMatrix counts;
    for (CustomerIndex customer = 0; customer < history.getCustomerCount(); ++customer) {
        for (const auto [item, count] : targetCounts[customer]) {
            counts.addEntry(item, count);
        }
        if (sourceWeight > 0) {
            for (const auto [item, count] : sourceCounts[customer]) {
                counts.addEntry(itemCount + item, count);
            }
        }
        counts.endRow();
    }
    AlsProblem problem = makeImplicitProblem(std::move(counts), 2 * itemCount, options, context.config.randomSeed);
    problem.sideColumnCount = itemCount;
    problem.sideWeight = sourceWeight;
    return problem;
}

/// The validation NDCG@10 in the target department of a model that is fitted on the training split; 0 without
/// validation data.
double validateSourceWeight(const FitContext& context, const TransferOptions& options, float sourceWeight) {
    const Dataset& dataset = context.dataset;
    TrainingResult trial;
    storeIds(dataset, trial.modelFile);
    storeFactors(dataset, factorize(makeTransferProblem(context, options, DataSplit::Train, sourceWeight)), 0, trial);
    const auto recommender =
        loadFactorRecommender({.file = trial.modelFile, .dataset = dataset, .config = context.config}, options);
    const int department = getScoredDepartment(dataset.getHistory(), context.config);
    return computeCustomerValidationNdcg(*dataset.snapshot, *recommender, department).value_or(0);
}

/// The text that is stored as `Run::note`.
std::string formatTransferNote(const std::string& sourceDepartment, double transferNdcg, double baselineNdcg) {
    std::string_view verdict = "The source does not help, and is not used.";
    if (transferNdcg > baselineNdcg) {
        verdict = "The source helps, and is used.";
    } else if (transferNdcg < baselineNdcg) {
        verdict = "Negative transfer: the source is not used.";
    }
    return std::format("{} Validation NDCG@10 is {:.4f} with {} and {:.4f} from nothing.", verdict, transferNdcg,
                       sourceDepartment, baselineNdcg);
}

void fitTransfer(const FitContext& context, const TransferOptions& options, TrainingResult& result) {
    if (foldCase(options.sourceDepartment) == foldCase(options.targetDepartment)) {
        throw InputError(
            std::format("The source and the target are the same department, \"{}\".", options.targetDepartment));
    }
    float sourceWeight = 0;
    if (options.useTransfer) {
        std::vector<double> ndcgs;
        for (const float weight : sourceWeights) {
            ndcgs.push_back(validateSourceWeight(context, options, weight));
            context.callbacks.onProgress("Trying the source", static_cast<double>(ndcgs.size()) / sourceWeights.size());
        }
        sourceWeight = sourceWeights.at(std::ranges::max_element(ndcgs) - ndcgs.begin());
        const double transferNdcg = std::ranges::max(std::span(ndcgs).subspan(1));
        result.note = formatTransferNote(options.sourceDepartment, transferNdcg, ndcgs.front());
    }
    const AlsProblem problem =
        makeTransferProblem(context, options, context.config.getLastTrainingSplit(), sourceWeight);
    storeFactors(context.dataset, factorize(problem, context.callbacks), 0, result);
}

} // namespace

ModelDefinition defineTransferModel() {
    ParameterSchema<TransferOptions> schema;
    schema.include(makeImplicitAlsSchema())
        .add(&TransferOptions::sourceDepartment,
             {.key = setting::sourceDepartment, .label = "Source", .help = "The department to transfer from"})
        .add(&TransferOptions::targetDepartment,
             {.key = setting::targetDepartment, .label = "Target", .help = "The department to recommend from"})
        .add(&TransferOptions::useTransfer,
             {.key = setting::transfer, .label = "Transfer", .help = "Off, the model trains on the target only"});
    return defineClassicModel({.name = "transfer",
                               .summary = "ALS for one department, helped by another where validation agrees",
                               .requirement = DataRequirement::Departments},
                              schema, {}, fitTransfer, loadFactorRecommender);
}

} // namespace goeswith
