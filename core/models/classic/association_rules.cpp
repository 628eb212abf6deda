#include "core/models/classic/association_rules.h"

#include "core/util/error.h"
#include "core/util/parallel.h"
#include "core/util/random.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <deque>
#include <format>
#include <numeric>
#include <unordered_map>
#include <utility>

namespace goeswith {
namespace {

constexpr std::size_t maxItemsetCount = 5'000'000;

/// For each basket that contains an itemset, the entries after the itemset's last member. Columns are item ranks, in
/// order of ascending frequency.
using BasketSuffixes = std::vector<SparseRow>;

/// Enumerates frequent itemsets depth first, by projecting the baskets onto each prefix.
class ItemsetMiner {
public:
    /// `itemsetCount` is shared by all miners of one search.
    ItemsetMiner(std::size_t rankCount, std::size_t minBasketCount, std::size_t maxLength,
                 std::atomic<std::size_t>& itemsetCount)
        : rankCount_(rankCount), minBasketCount_(minBasketCount), maxLength_(maxLength), itemsetCount_(itemsetCount) {}

    /// Records the itemset of the current prefix and `rank`, whose baskets are `suffixes`, and its frequent extensions.
    void mineBranch(int rank, const BasketSuffixes& suffixes) {
        prefix_.push_back(rank);
        for (const int member : prefix_) {
            itemsets_.addEntry(member, static_cast<float>(suffixes.size()));
        }
        itemsets_.endRow();
        if (++itemsetCount_ > maxItemsetCount) {
            throw InputError(std::format("Over five million itemsets occur in at least {} baskets. Raise the support, "
                                         "or limit the rules' length.",
                                         minBasketCount_));
        }
        if (prefix_.size() < maxLength_) {
            extendPrefix(suffixes);
        }
        prefix_.pop_back();
    }

    SparseMatrix takeItemsets() { return std::move(itemsets_); }

private:
    void extendPrefix(const BasketSuffixes& suffixes) {
        if (buffersByDepth_.size() < prefix_.size()) {
            buffersByDepth_.emplace_back(rankCount_);
        }
        std::vector<BasketSuffixes>& suffixesByRank = buffersByDepth_[prefix_.size() - 1];
        std::vector<int> occurringRanks;
        for (const SparseRow suffix : suffixes) {
            for (std::size_t index = 0; index < suffix.size(); ++index) {
                BasketSuffixes& projection = suffixesByRank[suffix[index].column];
                if (projection.empty()) {
                    occurringRanks.push_back(suffix[index].column);
                }
                projection.push_back(suffix.subspan(index + 1));
            }
        }
        for (const int rank : occurringRanks) {
            if (suffixesByRank[rank].size() >= minBasketCount_) {
                mineBranch(rank, suffixesByRank[rank]);
            }
            suffixesByRank[rank].clear();
        }
    }

    std::size_t rankCount_;
    std::size_t minBasketCount_;
    std::size_t maxLength_;
    std::atomic<std::size_t>& itemsetCount_;
    SparseMatrix itemsets_;
    std::vector<int> prefix_;
    /// A deque, because a recursive call appends to it while its callers hold references.
    std::deque<std::vector<BasketSuffixes>> buffersByDepth_;
};

struct FrequentItemsets {
    /// The frequent items, in order of ascending frequency.
    std::vector<ItemIndex> itemsByRank;
    /// One row for each itemset. Columns are ranks, and every value is the itemset's basket count.
    SparseMatrix itemsets;
};

FrequentItemsets findFrequentItemsets(const SparseMatrix& basketsByItem, std::size_t basketCount,
                                      const MiningOptions& options) {
    const auto minBasketCount =
        static_cast<std::size_t>(std::max(1.0, std::ceil(options.minSupport * basketCount - 1e-9)));
    FrequentItemsets frequent;
    std::vector<ItemIndex>& items = frequent.itemsByRank;
    for (ItemIndex item = 0; std::cmp_less(item, basketsByItem.getRowCount()); ++item) {
        if (basketsByItem[item].size() >= minBasketCount) {
            items.push_back(item);
        }
    }
    std::ranges::stable_sort(items, {}, [&](ItemIndex item) { return basketsByItem[item].size(); });
    SparseMatrix basketsByRank;
    for (const ItemIndex item : items) {
        basketsByRank.addRow(basketsByItem[item]);
    }
    const SparseMatrix ranksByBasket = basketsByRank.transpose(basketCount);
    std::atomic<std::size_t> itemsetCount = 0;
    std::array<SparseMatrix, 8> shards;
    parallelFor(shards.size(), [&](std::size_t shard) {
        ItemsetMiner miner(items.size(), minBasketCount, options.maxLength > 0 ? options.maxLength : SIZE_MAX,
                           itemsetCount);
        for (int rank = static_cast<int>(shard); rank < std::ssize(items); rank += shards.size()) {
            BasketSuffixes suffixes;
            for (const SparseEntry& basket : basketsByRank[rank]) {
                const SparseRow ranks = ranksByBasket[basket.column];
                suffixes.emplace_back(std::ranges::upper_bound(ranks, rank, {}, &SparseEntry::column), ranks.end());
            }
            miner.mineBranch(rank, suffixes);
        }
        shards[shard] = miner.takeItemsets();
    });
    for (SparseMatrix& shard : shards) {
        frequent.itemsets.appendRows(std::move(shard));
    }
    return frequent;
}

/// The sum of the members' hashes, so that the hash of a subset follows by subtraction.
std::uint64_t hashItemset(SparseRow itemset) {
    return std::accumulate(itemset.begin(), itemset.end(), std::uint64_t{0}, [](std::uint64_t sum, SparseEntry member) {
        return sum + Random(member.column).nextUint64();
    });
}

bool hasCostlierAntecedent(const Catalog& catalog, const AssociationRule& rule) {
    return std::ranges::any_of(rule.antecedent, [&](ItemIndex item) {
        return !catalog[item].price || catalog[item].price >= catalog[rule.consequent].price;
    });
}

} // namespace

RuleDirection parseRuleDirection(std::string_view name) {
    const auto match = std::ranges::find(ruleDirectionNames, name);
    if (match == ruleDirectionNames.end()) {
        throw InputError(std::format("The rule direction is \"{}\"; expected both, price or support.", name));
    }
    return static_cast<RuleDirection>(match - ruleDirectionNames.begin());
}

std::vector<AssociationRule> mineAssociationRules(const Catalog& catalog, const SparseMatrix& baskets,
                                                  const MiningOptions& options) {
    const SparseMatrix basketsByItem = baskets.transpose(catalog.size());
    const auto [itemsByRank, itemsets] = findFrequentItemsets(basketsByItem, baskets.getRowCount(), options);
    std::unordered_map<std::uint64_t, double> countsByHash(itemsets.getRowCount());
    for (std::size_t row = 0; row < itemsets.getRowCount(); ++row) {
        countsByHash[hashItemset(itemsets[row])] = itemsets[row].front().value;
    }
    const auto totalCount = static_cast<double>(baskets.getRowCount());
    std::vector<AssociationRule> rules;
    for (std::size_t row = 0; row < itemsets.getRowCount(); ++row) {
        const SparseRow itemset = itemsets[row];
        if (itemset.size() < 2) {
            continue;
        }
        const std::uint64_t hash = hashItemset(itemset);
        for (const SparseEntry& consequent : itemset) {
            const double jointCount = consequent.value;
            const double antecedentCount = countsByHash.at(hash - hashItemset({&consequent, 1}));
            const auto consequentCount = static_cast<double>(basketsByItem[itemsByRank[consequent.column]].size());
            AssociationRule rule{.consequent = itemsByRank[consequent.column],
                                 .basketCount = static_cast<int>(jointCount),
                                 .support = jointCount / totalCount,
                                 .confidence = jointCount / antecedentCount,
                                 .lift = jointCount * totalCount / (antecedentCount * consequentCount)};
            if (rule.confidence < options.minConfidence - 1e-12 ||
                (options.direction == RuleDirection::Support && consequentCount < antecedentCount)) {
                continue;
            }
            for (const SparseEntry& member : itemset) {
                if (&member != &consequent) {
                    rule.antecedent.push_back(itemsByRank[member.column]);
                }
            }
            std::ranges::sort(rule.antecedent);
            if (options.direction != RuleDirection::Price || hasCostlierAntecedent(catalog, rule)) {
                rules.push_back(std::move(rule));
            }
        }
    }
    std::ranges::sort(rules, [](const AssociationRule& left, const AssociationRule& right) {
        return std::tie(right.lift, right.basketCount, left.consequent, left.antecedent) <
               std::tie(left.lift, left.basketCount, right.consequent, right.antecedent);
    });
    return rules;
}

} // namespace goeswith
