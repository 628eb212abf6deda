// Recommends by association rules: a candidate's score is the highest confidence of a rule from the seed's items to it.
#include "core/models/classic/association_rules.h"
#include "core/models/classic/classic_model.h"
#include "core/models/classic/classic_models.h"
#include "core/models/classic/interactions.h"
#include "core/models/classic/scorers.h"

namespace goeswith {
namespace {

/// One row for each rule: the antecedent's items with value 0, then the consequent with the confidence.
constexpr auto rulesTensor = "rules";
/// Each item keeps this number of rules that start with it, times the maximum size of an antecedent.
constexpr std::size_t baseRuleQuota = 200;

/// A `minSupport` of 0 selects `computeDefaultSupport`.
constexpr MiningOptions rulesModelDefaults{.minSupport = 0, .minConfidence = 0, .maxLength = 2};

/// At least two baskets. Random co-occurrences grow with the square of the basket size, and so does the threshold.
double computeDefaultSupport(const SparseMatrix& baskets) {
    const double twoBasketSupport = 2.0 / std::max<std::size_t>(2, baskets.getRowCount());
    const double meanSize =
        static_cast<double>(baskets.getEntries().size()) / std::max<std::size_t>(1, baskets.getRowCount());
    return std::max(twoBasketSupport, meanSize * meanSize * 2e-6);
}

void fitRules(const FitContext& context, const MiningOptions& options, TrainingResult& result) {
    const Dataset& dataset = context.dataset;
    // The baskets are not split by time, so a run that is evaluated by customer treats each history as one basket.
    const bool usesHistories = context.config.isSplitByCustomer() && !context.config.refit;
    const SparseMatrix baskets =
        usesHistories ? buildCountMatrix(dataset, context.config) : buildBasketMatrix(dataset, context.config);
    MiningOptions miningOptions = options;
    if (options.minSupport == 0) {
        miningOptions.minSupport = computeDefaultSupport(baskets);
    }
    std::vector<AssociationRule> rules = mineAssociationRules(dataset.getCatalog(), baskets, miningOptions);
    std::ranges::stable_sort(rules, std::greater{}, &AssociationRule::confidence);
    const std::size_t ruleQuota = baseRuleQuota * (options.maxLength - 1);
    std::vector<std::size_t> ruleCounts(dataset.getCatalog().size());
    SparseMatrix encodedRules;
    for (const AssociationRule& rule : rules) {
        std::size_t& ruleCount = ruleCounts[rule.antecedent.front()];
        if (rule.lift <= 1 || ruleCount == ruleQuota) {
            continue;
        }
        ++ruleCount;
        for (const ItemIndex item : rule.antecedent) {
            encodedRules.addEntry(item, 0);
        }
        encodedRules.addEntry(rule.consequent, static_cast<float>(rule.confidence));
        encodedRules.endRow();
    }
    storeSparseMatrix(result.modelFile, rulesTensor, encodedRules);
}

SparseRow getAntecedent(SparseRow encodedRule) {
    return encodedRule.first(encodedRule.size() - 1);
}

class RulesRecommender : public Recommender {
public:
    explicit RulesRecommender(const LoadContext& context)
        : dataset_(context.dataset), lastSplit_(context.config.getLastTrainingSplit()),
          rules_(context.idMapping.loadSparseMatrix(rulesTensor, std::nullopt)) {
        SparseMatrix firstItems;
        for (std::size_t row = 0; row < rules_.getRowCount(); ++row) {
            // Deleting items can leave a rule without an antecedent or a consequent.
            const bool isComplete = rules_[row].size() > 1 && rules_[row].back().value > 0;
            firstItems.addRow(rules_[row].first(isComplete ? 1 : 0));
        }
        rulesByFirstItem_ = firstItems.transpose(dataset_.getCatalog().size());
    }

    std::unique_ptr<SeedScorer> createScorer(const Seed& seed) const override {
        return std::make_unique<Scorer>(*this, getSeedItems(dataset_, lastSplit_, seed));
    }
    bool needsTarget() const override { return false; }

private:
    class Scorer : public SparseScorer {
    public:
        /// `seedItems` must be sorted.
        Scorer(const RulesRecommender& model, const std::vector<ItemIndex>& seedItems) {
            const auto isSeedItem = [&](SparseEntry entry) {
                return std::ranges::binary_search(seedItems, entry.column);
            };
            std::vector<SparseEntry> consequents;
            for (const ItemIndex item : seedItems) {
                for (const SparseEntry& ruleReference : model.rulesByFirstItem_[item]) {
                    const SparseRow rule = model.rules_[ruleReference.column];
                    if (std::ranges::all_of(getAntecedent(rule), isSeedItem)) {
                        matchedRules_.push_back(rule);
                        consequents.push_back(rule.back());
                    }
                }
            }
            setScores(std::move(consequents), Aggregation::Max);
        }

        /// The antecedent of the rule that gave the score.
        CustomerExplanation explainScore(ItemIndex candidate) const override {
            for (const SparseRow rule : matchedRules_) {
                if (rule.back().column == candidate && rule.back().value == scoreItem(candidate)) {
                    return {.items = extractColumns(getAntecedent(rule))};
                }
            }
            return {};
        }

    private:
        std::vector<SparseRow> matchedRules_;
    };

    Dataset dataset_;
    DataSplit lastSplit_;
    SparseMatrix rules_;
    /// For each item, the rows of `rules_` whose antecedent starts with it.
    SparseMatrix rulesByFirstItem_;
};

} // namespace

ModelDefinition defineRulesModel() {
    ParameterSchema<MiningOptions> schema;
    schema
        .add(&MiningOptions::minSupport,
             {.key = "support",
              .label = "Support",
              .help = "The minimum fraction of baskets with a rule's items; 0 derives it from the mean basket size",
              .maxValue = 1})
        .add(&MiningOptions::minConfidence,
             {.key = "confidence",
              .label = "Confidence",
              .help = "The minimum fraction of the antecedent's baskets that contain the consequent",
              .maxValue = 1})
        .add(&MiningOptions::maxLength,
             {.key = "length",
              .label = "Length",
              .help = "The maximum number of items in a rule. A single seed item matches only rules of two",
              .minValue = 2,
              .maxValue = 100})
        .add(&MiningOptions::direction,
             {.key = "direction",
              .label = "Direction",
              .help = "Keep both directions, or only that toward the cheaper or the more frequent item",
              .choices = std::vector<std::string>(ruleDirectionNames.begin(), ruleDirectionNames.end())});
    return defineClassicModel({.name = "rules",
                               .summary = "Association rules: what the seed's baskets hold too, by confidence",
                               .family = ModelDefinition::Family::Neighbors,
                               .requirement = DataRequirement::Baskets},
                              schema, rulesModelDefaults, fitRules,
                              [](const LoadContext& context, const MiningOptions& /*options*/) {
                                  return std::make_unique<RulesRecommender>(context);
                              });
}

} // namespace goeswith
