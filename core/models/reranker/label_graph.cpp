#include "core/models/reranker/label_graph.h"

#include "core/util/parallel.h"
#include "core/util/strings.h"

#include <cmath>

namespace goeswith {
namespace {

/// Each pool is sorted by item id, which breaks ties between equal similarities.
SparseMatrix buildNeighborPools(const Catalog& catalog, std::span<const int> itemRows, const SparseMatrix& seeds,
                                const SparseMatrix& complements) {
    std::vector<ItemIndex> labeledItems = catalog.getAllItemIndices();
    std::erase_if(labeledItems,
                  [&](ItemIndex item) { return complements[itemRows[item]].empty() && seeds[itemRows[item]].empty(); });
    const bool isSinglePool = labeledItems.size() <= LabelGraph::maxPoolSize;
    std::vector<std::vector<ItemIndex>> pools(isSinglePool ? 1 : catalog.getCategoryCount() + 1);
    for (const ItemIndex item : labeledItems) {
        pools[isSinglePool ? 0 : catalog.getCategory(item) + 1].push_back(item);
    }
    SparseMatrix rows;
    for (std::vector<ItemIndex>& pool : pools) {
        if (pool.size() > LabelGraph::maxPoolSize) {
            std::ranges::stable_sort(pool, std::greater{},
                                     [&](ItemIndex item) { return complements[itemRows[item]].size(); });
            pool.resize(LabelGraph::maxPoolSize);
            std::ranges::sort(pool);
        }
        for (const ItemIndex item : pool) {
            rows.addEntry(itemRows[item]);
        }
        rows.endRow();
    }
    return rows;
}

} // namespace

void LabelGraph::build(const Catalog& catalog, std::span<const int> itemRows, const ItemEmbeddings& embeddings,
                       const ItemPairs& labels, std::span<const int> trainedRows, SafetensorsFile& file) {
    const std::size_t rows = embeddings.vectors.getRowCount();
    const auto computeWeight = [](const ItemPair& label) { return std::log2(1 + label.weight); };
    const SparseMatrix complements =
        SparseMatrix::fromGroupedValues(rows, labels, &ItemPair::seedItem, [&](const ItemPair& label) {
            return SparseEntry{label.complement, computeWeight(label)};
        });
    const SparseMatrix seeds =
        SparseMatrix::fromGroupedValues(rows, labels, &ItemPair::complement, [&](const ItemPair& label) {
            return SparseEntry{label.seedItem, computeWeight(label)};
        });
    const auto nodes = file.allocateArray<Node>("graph.nodes", rows);
    for (ItemIndex item = 0; item < catalog.size(); ++item) {
        nodes[itemRows[item]].category = catalog.getCategory(item) + 1;
    }
    for (const int row : trainedRows) {
        if (row >= 0) {
            nodes[row].isTrained = 1;
        }
    }
    computePartnerNorms(embeddings, seeds, complements, nodes);
    Json& names = file.document["categories"] = Json::array({""});
    for (CategoryIndex category = 0; category < catalog.getCategoryCount(); ++category) {
        names.push_back(catalog.getCategoryName(category));
    }
    file.setSparseMatrix("graph.pools", buildNeighborPools(catalog, itemRows, seeds, complements));
    file.setSparseMatrix("graph.complements", complements);
    file.setSparseMatrix("graph.seeds", seeds);
}

void LabelGraph::computePartnerNorms(const ItemEmbeddings& embeddings, const SparseMatrix& seeds,
                                     const SparseMatrix& complements, std::span<Node> nodes) {
    constexpr std::size_t chunkCount = 64;
    parallelFor(chunkCount, [&](std::size_t chunk) {
        std::vector<float> terms(embeddings.termCount);
        std::vector<float> vector;
        std::vector<SparseEntry> partners;
        for (auto row = chunk * nodes.size() / chunkCount; row < (chunk + 1) * nodes.size() / chunkCount; ++row) {
            vector.assign(embeddings.vectors.getColumnCount(), 0);
            partners.assign(seeds[row].begin(), seeds[row].end());
            partners.insert(partners.end(), complements[row].begin(), complements[row].end());
            for (const auto [partner, weight] : partners) {
                addScaled(vector, embeddings.vectors.getRow(partner), weight);
                addScaled(terms, embeddings.terms[partner], weight);
            }
            float squaredNorm = 0;
            for (const SparseEntry& partner : partners) {
                for (const SparseEntry& term : embeddings.terms[partner.column]) {
                    squaredNorm += std::pow(std::exchange(terms[term.column], 0), 2.0F);
                }
            }
            nodes[row].partnerEmbeddingNorm = std::sqrt(dot(vector, vector));
            nodes[row].partnerTermNorm = std::sqrt(squaredNorm);
        }
    });
}

LabelGraph::LabelGraph(const SafetensorsFile& file, const ItemEmbeddings& embeddings)
    : embeddings_(embeddings), nodes_(file.getArray<Node>("graph.nodes", embeddings.vectors.getRowCount())),
      complements_(file.getSparseView("graph.complements")), seeds_(file.getSparseView("graph.seeds")),
      categories_(file.document.at("categories")), pools_(file.getSparseView("graph.pools")) {}

int LabelGraph::findCategoryIndex(const std::string& name) const {
    return findSortedIndex(categories_, name);
}

SparseRow LabelGraph::getNeighborPool(int category) const {
    return pools_[pools_.getRowCount() == 1 ? 0 : category];
}

} // namespace goeswith
