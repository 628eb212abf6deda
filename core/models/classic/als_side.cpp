// ALS with side information: the customers × items matrix gets one more column for each customer trait and one more
// row for each item trait, so that customers and items with few interactions get their factors from their traits.
#include "core/models/classic/als_models.h"
#include "core/models/classic/classic_models.h"
#include "core/models/classic/traits.h"

#include <utility>

namespace goeswith {
namespace {

struct AlsSideOptions : AlsOptions {
    /// Applies separately to item traits and to customer traits.
    int maxTraitCount = 40;
    /// `AlsProblem::sideWeight`.
    float sideWeight = 1;
};

/// Appends `cellCount` binary cells to the open row of `problem`, from `firstColumn` on. `ones` lists the cells that
/// are 1. A rating problem stores the zeros too; an implicit problem treats every absent cell as 0 already.
void appendSideCells(AlsProblem& problem, SparseRow ones, std::size_t cellCount, std::int32_t firstColumn,
                     float confidence) {
    if (problem.isImplicit) {
        for (const SparseEntry& entry : ones) {
            problem.rows.addEntry(firstColumn + entry.column, confidence);
        }
        return;
    }
    auto nextOne = ones.begin();
    for (std::int32_t cell = 0; std::cmp_less(cell, cellCount); ++cell) {
        const bool isOne = nextOne != ones.end() && nextOne->column == cell;
        nextOne += isOne ? 1 : 0;
        problem.rows.addEntry(firstColumn + cell, isOne ? 1 : 0);
    }
}

void fitAlsSide(const FitContext& context, const AlsSideOptions& options, TrainingResult& result) {
    const Catalog& catalog = context.dataset.getCatalog();
    const InteractionHistory& history = context.dataset.getHistory();
    AlsProblem problem = prepareCustomerProblem(context, options, result);
    const TraitTable customerTraits(extractCustomerTraits(catalog, history, context.config.getLastTrainingSplit()),
                                    options.maxTraitCount);
    const TraitTable itemTraits(extractItemTraits(catalog), options.maxTraitCount);
    const SparseMatrix interactions = std::exchange(problem.rows, {});
    const float traitConfidence = 1 + options.confidence;
    for (CustomerIndex customer = 0; customer < history.getCustomerCount(); ++customer) {
        for (const auto [item, value] : interactions[customer]) {
            problem.rows.addEntry(item, value);
        }
        appendSideCells(problem, customerTraits.rows[customer], customerTraits.names.size(), catalog.size(),
                        traitConfidence);
        problem.rows.endRow();
    }
    const SparseMatrix itemsByTrait = itemTraits.rows.transpose(itemTraits.names.size());
    for (std::size_t trait = 0; trait < itemTraits.names.size(); ++trait) {
        appendSideCells(problem, itemsByTrait[trait], catalog.size(), 0, traitConfidence);
        problem.rows.endRow();
    }
    problem.sideRowCount = itemTraits.names.size();
    problem.sideColumnCount = customerTraits.names.size();
    problem.columnCount += problem.sideColumnCount;
    problem.sideWeight = options.sideWeight;
    storeFactors(context.dataset, factorize(problem, context.callbacks), 0, result);
}

} // namespace

ModelDefinition defineAlsSideModel() {
    ParameterSchema<AlsSideOptions> schema;
    schema.include(makeRatingAlsSchema())
        .include(makeConfidenceSchema())
        .add(&AlsSideOptions::maxTraitCount,
             {.key = "traits",
              .label = "Traits",
              .help = "The number of most frequent item traits, and of customer traits, that are added",
              .minValue = 1,
              .maxValue = 1000,
              .searchValues = {20, 40, 100}})
        .add(&AlsSideOptions::sideWeight, {.key = "side_weight",
                                           .label = "Side weight",
                                           .help = "The weight of a trait relative to a rating or a purchase",
                                           .minValue = 0.001,
                                           .maxValue = 1000,
                                           .searchValues = {0.3, 1, 3, 10}});
    return defineClassicModel(
        {.name = "als-side", .summary = "ALS with rows for items' traits and columns for customers'"}, schema, {},
        fitAlsSide, loadFactorRecommender);
}

} // namespace goeswith
