#include "core/data/labels.h"

#include "core/util/random.h"

#include <algorithm>
#include <utility>

namespace goeswith {

ItemPairs mergePairs(ItemPairs left, ItemPairs right) {
    if (left.empty() || right.empty()) {
        return std::move(left.empty() ? right : left);
    }
    ItemPairs pairs(left.size() + right.size());
    std::ranges::merge(left, right, pairs.begin(), {}, getPairKey, getPairKey);
    std::size_t lastIndex = 0;
    for (const ItemPair& pair : std::span(pairs).subspan(1)) {
        if (getPairKey(pairs[lastIndex]) == getPairKey(pair)) {
            pairs[lastIndex].weight += pair.weight;
        } else {
            pairs[++lastIndex] = pair;
        }
    }
    pairs.resize(lastIndex + 1);
    return pairs;
}

ItemPairs subtractPairs(ItemPairs pairs, const ItemPairs& excludedPairs) {
    std::erase_if(pairs, [&](const ItemPair& pair) {
        return std::ranges::binary_search(excludedPairs, getPairKey(pair), {}, getPairKey);
    });
    return pairs;
}

std::uint64_t hashPairs(const ItemPairs& pairs, std::uint64_t state) {
    return computeStableHash({reinterpret_cast<const char*>(pairs.data()), pairs.size() * sizeof(ItemPair)}, state);
}

ItemPairs derivePairsFromSets(ItemIndex itemCount, const SparseMatrix& sets) {
    const SparseMatrix setsByItem = sets.transpose(itemCount);
    ItemPairs pairs;
    std::vector<float> weights(itemCount);
    std::vector<ItemIndex> partners;
    for (ItemIndex seedItem = 0; seedItem < itemCount; ++seedItem) {
        for (const SparseEntry& set : setsByItem[seedItem]) {
            for (const SparseEntry& member : sets[set.column]) {
                if (member.column != seedItem && weights[member.column]++ == 0) {
                    partners.push_back(member.column);
                }
            }
        }
        std::ranges::sort(partners);
        for (const ItemIndex item : partners) {
            pairs.push_back({.seedItem = seedItem, .complement = item, .weight = std::exchange(weights[item], 0)});
        }
        partners.clear();
    }
    return pairs;
}

bool isComplement(const Catalog& catalog, const ItemPair& pair) {
    const CategoryIndex source = catalog.getCategory(pair.seedItem);
    const CategoryIndex target = catalog.getCategory(pair.complement);
    return source != noCategory && target != noCategory && source != target;
}

ItemPairs filterPairsUpTo(const Catalog& catalog, ItemPairs pairs, DataSplit lastSplit) {
    std::erase_if(pairs, [&](const ItemPair& pair) {
        return std::max(catalog.getSplit(pair.seedItem), catalog.getSplit(pair.complement)) > lastSplit;
    });
    return pairs;
}

std::vector<CategoryQuery> groupIntoQueries(const Catalog& catalog, const ItemPairs& pairs) {
    ItemPairs complements;
    std::ranges::copy_if(pairs, std::back_inserter(complements),
                         [&](const ItemPair& pair) { return isComplement(catalog, pair); });
    std::ranges::stable_sort(complements, {}, [&](const ItemPair& pair) {
        return std::pair(pair.seedItem, catalog.getCategory(pair.complement));
    });
    std::vector<CategoryQuery> queries;
    for (const ItemPair& pair : complements) {
        const CategoryIndex target = catalog.getCategory(pair.complement);
        if (queries.empty() || queries.back().seedItem != pair.seedItem || queries.back().target != target) {
            queries.push_back({.seedItem = pair.seedItem, .target = target});
        }
        queries.back().relevantItems.push_back(pair.complement);
    }
    return queries;
}

CategoryGraph::CategoryGraph(const Catalog& catalog, const ItemPairs& pairs) : edges_(catalog.getCategoryCount()) {
    // One row for each source category, and an unused last row for the pairs that are not complements.
    const SparseMatrix targets = SparseMatrix::fromGroupedValues(
        edges_.size() + 1, pairs,
        [&](const ItemPair& pair) {
            return isComplement(catalog, pair) ? catalog.getCategory(pair.seedItem) : edges_.size();
        },
        [&](const ItemPair& pair) { return SparseEntry{.column = catalog.getCategory(pair.complement)}; });
    std::vector<int> labelCounts(edges_.size());
    for (std::size_t source = 0; source < edges_.size(); ++source) {
        for (const SparseEntry& target : targets[source]) {
            if (labelCounts[target.column]++ == 0) {
                edges_[source].push_back({.target = target.column});
            }
        }
        for (Edge& edge : edges_[source]) {
            edge.labelCount = std::exchange(labelCounts[edge.target], 0);
        }
        std::ranges::sort(edges_[source], {},
                          [](const Edge& edge) { return std::pair(-edge.labelCount, edge.target); });
    }
}

std::span<const CategoryGraph::Edge> CategoryGraph::getEdges(CategoryIndex source) const {
    return source == noCategory ? std::span<const Edge>() : edges_[source];
}

int CategoryGraph::getLabelCount(CategoryIndex source, CategoryIndex target) const {
    const auto edges = getEdges(source);
    const auto found = std::ranges::find(edges, target, &Edge::target);
    return found == edges.end() ? 0 : found->labelCount;
}

} // namespace goeswith
