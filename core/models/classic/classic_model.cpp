#include "core/models/classic/classic_model.h"

#include "core/evaluation/customer_protocol.h"
#include "core/evaluation/protocol.h"
#include "core/util/error.h"

#include <format>
#include <utility>

namespace goeswith {
namespace {

/// Code reads this option through `TrainingConfig::isSplitByCustomer`.
struct SplitOptions {
    bool isByCustomer = false;
};

ParameterSchema<SplitOptions> makeSplitSchema() {
    return ParameterSchema<SplitOptions>().add(
        &SplitOptions::isByCustomer,
        {.key = setting::byCustomer,
         .label = "By customer",
         .help = "Train on customers' histories and hold out the latest; off, train on baskets and hold out items"});
}

std::optional<MissingData> findMissingData(DataRequirement requirement, const CatalogSnapshot& snapshot) {
    using enum DataRequirement;
    const InteractionHistory& history = snapshot.history;
    if (requirement == Baskets && snapshot.baskets.getRowCount() == 0 && snapshot.pairs.empty()) {
        return MissingData::Baskets;
    }
    if (requirement >= Customers && history.empty()) {
        return MissingData::Customers;
    }
    if ((requirement == Ratings || requirement == Criteria) && !history.hasRatings()) {
        return MissingData::Ratings;
    }
    if (requirement == Criteria && history.criteria.size() < 2) {
        return MissingData::Criteria;
    }
    // The first department is the unnamed one.
    if (requirement == Departments && history.departments.size() < 3) {
        return MissingData::Departments;
    }
    return std::nullopt;
}

std::optional<double> validateRecommender(const FitContext& context, DataRequirement requirement,
                                          const Recommender& recommender) {
    const CatalogSnapshot& snapshot = *context.dataset.snapshot;
    if (requirement >= DataRequirement::Customers) {
        return computeCustomerValidationNdcg(snapshot, recommender,
                                             getScoredDepartment(snapshot.history, context.config));
    }
    return computeValidationNdcg(snapshot, recommender);
}

} // namespace

ModelDefinition defineClassicModel(ClassicModelInfo info, std::vector<Parameter> parameters, ClassicFitFunction<> fit,
                                   ClassicLoadFunction<> load) {
    if (info.family == ModelDefinition::Family::Neighbors) {
        parameters.append_range(makeSplitSchema().getParameters());
    }
    ModelDefinition model{.name = std::move(info.name),
                          .summary = std::move(info.summary),
                          .parameters = std::move(parameters),
                          .family = info.family};
    model.findMissingData = [requirement = info.requirement](const CatalogSnapshot& snapshot) {
        return findMissingData(requirement, snapshot);
    };
    model.load = [load = std::move(load)](const SafetensorsFile& file, const Dataset& dataset,
                                          const TrainingConfig& config) {
        return load({.file = file, .dataset = dataset, .config = config});
    };
    model.fit = [fit = std::move(fit), loadModel = model.load, modelRequirement = info.requirement](
                    const Dataset& dataset, const TrainingConfig& config, const ProgressCallbacks& callbacks) {
        const DataRequirement requirement = config.isSplitByCustomer() ? DataRequirement::Customers : modelRequirement;
        if (const auto missingData = findMissingData(requirement, *dataset.snapshot)) {
            throw InputError(std::format("{} cannot learn from this workspace. It needs {}.", config.modelName,
                                         getMissingDataName(*missingData)));
        }
        callbacks.onProgress("Training", 0);
        const FitContext context{.dataset = dataset, .config = config, .callbacks = callbacks};
        TrainingResult result;
        storeIds(dataset, result.modelFile);
        fit(context, result);
        if (!config.refit) {
            result.validationNdcg =
                validateRecommender(context, requirement, *loadModel(result.modelFile, dataset, config));
        }
        return result;
    };
    return model;
}

std::string_view getMissingDataName(MissingData missingData) {
    switch (missingData) {
    case MissingData::Baskets:
        return "orders, sets or pairs";
    case MissingData::Customers:
        return "orders or ratings with customer ids";
    case MissingData::Ratings:
        return "ratings";
    case MissingData::Criteria:
        return "ratings on several criteria";
    case MissingData::Departments:
        return "interactions in two departments";
    }
    std::unreachable();
}

} // namespace goeswith
