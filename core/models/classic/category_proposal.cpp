#include "core/models/classic/category_proposal.h"

#include "core/features/feature_pipeline.h"
#include "core/features/tokenizer.h"
#include "core/math/k_means.h"
#include "core/math/top_k.h"
#include "core/util/strings.h"

#include <format>

namespace goeswith {
namespace {

/// Names each cluster after up to two title words. A word belongs to the cluster where it is most frequent, and is
/// ranked there by (count in the cluster)² / (total count).
std::vector<std::string> nameClusters(const Catalog& catalog, const std::vector<int>& itemClusters,
                                      std::size_t clusterCount) {
    std::map<std::string, std::vector<float>> countsByWord;
    for (ItemIndex item = 0; item < catalog.size(); ++item) {
        for (const std::string& word : tokenizeText(catalog[item].title)) {
            if (word.size() > 2 && !parseNumber(word)) {
                ++countsByWord.try_emplace(word, clusterCount).first->second[itemClusters[item]];
            }
        }
    }
    std::vector<std::vector<std::pair<float, std::string>>> rankings(clusterCount);
    for (const auto& [word, counts] : countsByWord) {
        const int cluster = findTopKIndices(counts, 1).front();
        const float totalCount = std::accumulate(counts.begin(), counts.end(), 0.0F);
        rankings[cluster].emplace_back(-counts[cluster] * counts[cluster] / totalCount, word);
    }
    std::vector<std::string> names;
    for (auto& words : rankings) {
        std::ranges::sort(words);
        if (words.empty()) {
            names.push_back(std::format("Group {}", names.size() + 1));
        } else if (words.size() == 1) {
            names.push_back(words[0].second);
        } else {
            names.push_back(words[0].second + ", " + words[1].second);
        }
    }
    return names;
}

/// One unit-length row for each category: the direction of the sum of its rows in `itemVectors`.
Matrix computeCategoryCentroids(const Catalog& catalog, const Matrix& itemVectors) {
    Matrix centroids(catalog.getCategoryCount(), itemVectors.getColumnCount());
    for (ItemIndex item = 0; item < catalog.size(); ++item) {
        if (catalog.getCategory(item) != noCategory) {
            addScaled(centroids.getRow(catalog.getCategory(item)), itemVectors.getRow(item), 1);
        }
    }
    for (CategoryIndex category = 0; category < catalog.getCategoryCount(); ++category) {
        normalize(centroids.getRow(category));
    }
    return centroids;
}

} // namespace

std::map<std::string, std::string> proposeCategories(const Dataset& dataset) {
    const Catalog& catalog = dataset.getCatalog();
    const std::vector<ItemIndex> items = catalog.getAllItemIndices();
    const FeaturePipeline pipeline(dataset, items, {.useImage = true, .useText = true, .usePca = true});
    Matrix vectors = pipeline.transform(getItemContents(dataset, items)).dense;
    if (vectors.empty()) {
        return {};
    }
    for (const ItemIndex item : items) {
        normalize(vectors.getRow(item));
    }
    std::vector<int> assignments;
    std::vector<std::string> names;
    if (catalog.getCategoryCount() > 0) {
        assignments = findNearestCentroids(vectors, computeCategoryCentroids(catalog, vectors));
        for (CategoryIndex category = 0; category < catalog.getCategoryCount(); ++category) {
            names.push_back(catalog.getCategoryName(category));
        }
    } else {
        const auto clusterCount = std::clamp<std::size_t>(std::lround(std::sqrt(items.size() / 2.0)), 2, 100);
        const Matrix centroids = fitKMeans(vectors, clusterCount, 1);
        assignments = findNearestCentroids(vectors, centroids);
        names = nameClusters(catalog, assignments, centroids.getRowCount());
    }
    std::map<std::string, std::string> proposals;
    for (const ItemIndex item : items) {
        if (catalog.getCategory(item) == noCategory) {
            proposals[catalog[item].id] = names[assignments[item]];
        }
    }
    return proposals;
}

} // namespace goeswith
