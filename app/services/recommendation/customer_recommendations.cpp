#include "app/services/recommendation/customer_recommendations.h"

#include "app/services/table_input.h"
#include "core/models/registry/model_registry.h"
#include "core/util/error.h"
#include "core/util/parallel.h"
#include "core/util/strings.h"
#include "database/stores/customer_id_hasher.h"

#include <format>

namespace goeswith {
namespace {

std::string getFactorSettingKey(const Run& run, std::size_t factorIndex) {
    return std::format("factor {} of run {}", factorIndex, run.id);
}

std::optional<CustomerIndex> findCustomerById(const InteractionHistory& history, const CustomerIdHasher& hasher,
                                              std::string_view id) {
    return history.findCustomer(hasher.getPseudonym(id)).or_else([&] { return history.findCustomer(id); });
}

void validateCustomerModel(const Run& run) {
    if (findModel(run.config.modelName).family == ModelDefinition::Family::Complements) {
        throw InputError(std::format("The run \"{}\" finds complements for items, and does not model customers. "
                                     "Train a model such as als-implicit.",
                                     run.name));
    }
}

} // namespace

std::optional<CustomerIndex> findCustomer(const WorkspaceData& data, std::string_view id) {
    Workspace workspace(data.getDirectory());
    return findCustomerById(data.getSnapshot().history, CustomerIdHasher(workspace), id);
}

CustomerIndex getCustomerIndex(const WorkspaceData& data, std::string_view id) {
    if (const auto customer = findCustomer(data, id)) {
        return *customer;
    }
    throw InputError(std::format("The customer \"{}\" is not in the workspace.", truncateText(id)));
}

CustomerRecommendations recommendForCustomer(const LoadedModel& model, const RuleSet& rules, CustomerIndex customer,
                                             std::size_t count, CategoryIndex targetCategory) {
    validateCustomerModel(model.run);
    const Ranker ranker = model.makeRanker({.customer = customer}, rules);
    const std::vector<ItemIndex> historyItems = model.dataset.getHistory().getItems(customer, DataSplit::Test);
    const RankOptions options{.count = count, .excludedItems = historyItems};
    CustomerRecommendations result;
    result.suggestions =
        targetCategory == noCategory ? ranker.rankCatalog(options) : ranker.rankInCategory(targetCategory, options);
    for (const ScoredItem& suggestion : result.suggestions) {
        result.explanations.push_back(ranker.getScorer().explainScore(suggestion.item));
    }
    return result;
}

std::vector<float> computeCustomerScores(const LoadedModel& model, CustomerIndex customer) {
    validateCustomerModel(model.run);
    return model.recommender->createScorer({.customer = customer})
        ->scoreItems(noCategory, model.dataset.getCatalog().getAllItemIndices());
}

ReportTable predictRatings(const LoadedModel& model, const Path& queryFile) {
    if (model.recommender->getPredictedCriterionCount() == 0) {
        throw InputError(
            std::format("The run \"{}\" ranks items and predicts no ratings. Train a model such as als-wr on ratings.",
                        model.run.name));
    }
    constexpr std::size_t itemColumn = 1;
    constexpr std::size_t ratingColumn = 2;
    const CatalogSnapshot& snapshot = model.data->getSnapshot();
    Workspace workspace(model.data->getDirectory());
    const CustomerIdHasher hasher(workspace);
    ReportTable table{.header = {"customer_id", "item_id", "rating"}};
    std::map<CustomerIndex, std::vector<std::size_t>> rowsByCustomer;
    readColumnPairs(queryFile, "customer_id", "item_id", [&](std::string_view customerId, std::string_view itemId) {
        const CustomerIndex customer = findCustomerById(snapshot.history, hasher, customerId).value_or(noCustomer);
        rowsByCustomer[customer].push_back(table.rows.size());
        table.rows.push_back({std::string(customerId), std::string(itemId), ""});
    });
    const std::vector groups(rowsByCustomer.begin(), rowsByCustomer.end());
    parallelFor(groups.size(), [&](std::size_t group) {
        const auto& [customer, rows] = groups[group];
        const auto scorer = model.recommender->createScorer({.customer = customer});
        for (const std::size_t row : rows) {
            const ItemIndex item = snapshot.catalog.findItem(table.rows[row][itemColumn]).value_or(noItem);
            table.rows[row][ratingColumn] = std::format("{:.4f}", scorer->predictRating(item, 0));
        }
    });
    return table;
}

std::vector<AssociationRule> mineBasketRules(const CatalogSnapshot& snapshot, const MiningOptions& options) {
    if (snapshot.baskets.getRowCount() == 0) {
        throw InputError("There are no baskets. Import orders or sets first.");
    }
    return mineAssociationRules(snapshot.catalog, snapshot.baskets, options);
}

std::vector<FactorView> loadFactors(const LoadedModel& model) {
    const MatrixView vectors = model.recommender->getCandidateVectors();
    if (vectors.empty()) {
        return {};
    }
    Workspace workspace(model.data->getDirectory());
    const Matrix itemVectors = copyTopLeftBlock(vectors, vectors.getRowCount(), vectors.getColumnCount());
    std::vector<FactorView> factors;
    for (FactorSummary& summary : summarizeFactors(model.data->getCatalog(), itemVectors)) {
        const Json name = workspace.getSetting(getFactorSettingKey(model.run, factors.size()));
        factors.push_back({.name = name.is_string() ? name.get<std::string>() : "", .summary = std::move(summary)});
    }
    return factors;
}

WorkspaceEdit makeFactorNameEdit(const Run& run, std::size_t factorIndex, const std::string& name) {
    return {.label = "name a factor", .settings = {{getFactorSettingKey(run, factorIndex), name}}};
}

} // namespace goeswith
