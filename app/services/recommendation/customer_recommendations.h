#pragma once

#include "app/workspace/loaded_model.h"
#include "core/models/classic/association_rules.h"
#include "core/models/classic/factor_summary.h"
#include "core/report/report_table.h"

namespace goeswith {

/// `id` is the customer's id in the imported file, or its pseudonym.
std::optional<CustomerIndex> findCustomer(const WorkspaceData& data, std::string_view id);

/// Like `findCustomer`, but throws InputError if there is no such customer.
CustomerIndex getCustomerIndex(const WorkspaceData& data, std::string_view id);

struct CustomerRecommendations {
    ScoredItems suggestions;
    /// One for each suggestion.
    std::vector<CustomerExplanation> explanations;
};

/// Returns the top `count` items that `rules` allow and that are not in the customer's history, restricted to
/// `targetCategory` unless that is `noCategory`. Throws InputError for a model of the complements family.
CustomerRecommendations recommendForCustomer(const LoadedModel& model, const RuleSet& rules, CustomerIndex customer,
                                             std::size_t count, CategoryIndex targetCategory = noCategory);

/// Returns the customer's score for each catalog item, for `RankOptions::customerScores`.
std::vector<float> computeCustomerScores(const LoadedModel& model, CustomerIndex customer);

/// Reads a table with the columns `customer_id` and `item_id`, and returns it with a column `rating`. Throws
/// InputError if the model does not predict ratings.
ReportTable predictRatings(const LoadedModel& model, const Path& queryFile);

/// Mines the association rules of all baskets. Throws InputError if there are none.
std::vector<AssociationRule> mineBasketRules(const CatalogSnapshot& snapshot, const MiningOptions& options);

/// A latent factor with the name that the user gave it, if any.
struct FactorView {
    std::string name;
    FactorSummary summary;
};

/// Returns one entry for each dimension of the model's item vectors.
std::vector<FactorView> loadFactors(const LoadedModel& model);

WorkspaceEdit makeFactorNameEdit(const Run& run, std::size_t factorIndex, const std::string& name);

} // namespace goeswith
