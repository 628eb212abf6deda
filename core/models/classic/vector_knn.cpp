// The models that embed each item as a unit vector and recommend the nearest items: by content, by clusters of content
// vectors, or by ALS factors.
#include "core/math/k_means.h"
#include "core/models/classic/als_options.h"
#include "core/models/classic/classic_model.h"
#include "core/models/classic/classic_models.h"
#include "core/models/classic/content_vectors.h"
#include "core/models/classic/interactions.h"
#include "core/models/classic/scorers.h"
#include "core/util/error.h"

#include <format>

namespace goeswith {
namespace {

/// Shape: items × factors. A model without it stores a `FeaturePipeline`, and computes content vectors on loading.
constexpr auto itemVectorsTensor = "vectors";
/// For the clustering models. Shapes: clusters × vector width, and clusters × clusters.
constexpr auto centroidsTensor = "centres";
constexpr auto clusterSimilaritiesTensor = "closeness";

/// The weight of the item similarity beside the cluster similarity. It is small, so that it mainly breaks ties.
constexpr float tieBreakWeight = 0.001F;

/// Scores a candidate by its cosine with the sum of the seed items' vectors or, for a clustering model, by the mean
/// similarity between their clusters.
class VectorKnnRecommender : public Recommender {
public:
    explicit VectorKnnRecommender(const LoadContext& context)
        : dataset_(context.dataset), lastSplit_(context.config.getLastTrainingSplit()) {
        if (context.file.hasTensor(itemVectorsTensor)) {
            itemVectors_ = context.idMapping.loadMatrix(itemVectorsTensor, IdMapping::Axis::Items);
        } else {
            itemVectors_ = computeContentVectors(pipeline_.emplace(context.file),
                                                 getItemContents(dataset_, dataset_.getCatalog().getAllItemIndices()));
        }
        if (context.file.hasTensor(centroidsTensor)) {
            loadClusters(context.file);
        }
        for (std::size_t item = 0; item < itemVectors_.getRowCount(); ++item) {
            hasVector_.push_back(dot(itemVectors_.getRow(item), itemVectors_.getRow(item)) > 0);
        }
    }

    std::unique_ptr<SeedScorer> createScorer(const Seed& seed) const override {
        return std::make_unique<Scorer>(*this, seed);
    }
    bool needsTarget() const override { return false; }
    MatrixView getCandidateVectors() const override { return itemVectors_; }

private:
    class Scorer : public ItemScorer {
    public:
        Scorer(const VectorKnnRecommender& model, const Seed& seed)
            : model_(model), seedItems_(getSeedItems(model.dataset_, model.lastSplit_, seed)),
              query_(model.itemVectors_.getColumnCount()), clusterScores_(model.centroids_.getRowCount()) {
            for (const ItemIndex item : seedItems_) {
                addScaled(query_, model.itemVectors_.getRow(item), 1);
                if (model.hasClusters()) {
                    addSeedCluster(model.itemClusters_[item]);
                }
            }
            if (seed.item == noItem && seed.customer == noCustomer && model.pipeline_) {
                const Matrix vector = computeContentVectors(
                    *model.pipeline_,
                    std::array{ItemContent{.item = &seed.externalItem, .imageFeatures = seed.imageFeatures}});
                addScaled(query_, vector.getRow(0), 1);
                if (model.hasClusters()) {
                    addSeedCluster(findNearestCentroids(vector, model.centroids_).front());
                }
            }
            hasQuery_ = dot(query_, query_) > 0;
            normalize(query_);
        }

        const std::vector<ItemIndex>* getScorableItems() const override {
            static const std::vector<ItemIndex> noItems;
            return hasQuery_ ? nullptr : &noItems;
        }

        CustomerExplanation explainScore(ItemIndex candidate) const override {
            const Matrix& vectors = model_.itemVectors_;
            return {.items = selectTopContributors(seedItems_, [&](ItemIndex item) {
                        return dot(vectors.getRow(item), vectors.getRow(candidate));
                    })};
        }

    private:
        void addSeedCluster(int cluster) {
            addScaled(clusterScores_, model_.clusterSimilarities_.getRow(cluster),
                      1.0F / std::max<std::size_t>(1, seedItems_.size()));
        }

        float scoreItem(ItemIndex item) const override {
            if (!hasQuery_ || !model_.hasVector_[item]) {
                return NAN;
            }
            const float similarity = dot(query_, model_.itemVectors_.getRow(item));
            if (!model_.hasClusters()) {
                return similarity;
            }
            return clusterScores_[model_.itemClusters_[item]] + tieBreakWeight * similarity;
        }

        const VectorKnnRecommender& model_;
        std::vector<ItemIndex> seedItems_;
        std::vector<float> query_;
        std::vector<float> clusterScores_;
        /// False if `query_` is zero.
        bool hasQuery_ = false;
    };

    bool hasClusters() const { return !itemClusters_.empty(); }

    void loadClusters(const SafetensorsFile& file) {
        centroids_ = file.getMatrix(centroidsTensor);
        clusterSimilarities_ = file.getMatrix(clusterSimilaritiesTensor);
        const std::size_t clusterCount = centroids_.getRowCount();
        if (centroids_.empty() || clusterSimilarities_.getRowCount() != clusterCount ||
            clusterSimilarities_.getColumnCount() != clusterCount) {
            throw InputError(std::format(
                "Tensors {} and {} have shapes {}x{} and {}x{}; expected a non-empty KxD and KxK. Train the run again.",
                centroidsTensor, clusterSimilaritiesTensor, clusterCount, centroids_.getColumnCount(),
                clusterSimilarities_.getRowCount(), clusterSimilarities_.getColumnCount()));
        }
        itemClusters_ = findNearestCentroids(itemVectors_, centroids_);
    }

    Dataset dataset_;
    DataSplit lastSplit_;
    std::optional<FeaturePipeline> pipeline_;
    Matrix itemVectors_;
    /// Whether each row of `itemVectors_` is nonzero.
    std::vector<bool> hasVector_;
    Matrix centroids_;
    Matrix clusterSimilarities_;
    std::vector<int> itemClusters_;
};

constexpr auto loadVectorKnn = [](const LoadContext& context, const auto& /*options*/) {
    return std::make_unique<VectorKnnRecommender>(context);
};

struct ContentVectorOptions {
    bool useImage = true;
    bool useText = true;
    /// Selects the dataset's image features; see `TrainingConfig::getBackboneName`.
    std::string backboneName = "dinov2-small";
};

struct ClusteringOptions : ContentVectorOptions {
    int clusterCount = 100;
};

ParameterSchema<ContentVectorOptions> makeContentVectorSchema() {
    return ParameterSchema<ContentVectorOptions>()
        .add(&ContentVectorOptions::useImage,
             {.key = setting::image, .label = "Photo", .help = "Read the photo", .group = Parameter::Group::Input})
        .add(&ContentVectorOptions::useText, {.key = setting::text,
                                              .label = "Titles and attributes",
                                              .help = "Read titles, descriptions and attributes",
                                              .group = Parameter::Group::Input})
        .add(&ContentVectorOptions::backboneName,
             {.key = setting::backbone, .label = "Photo features", .help = "A backbone's name, or \"imported\""});
}

/// Fits a `FeaturePipeline` on the training items and stores it in `result`. Returns those items' content vectors.
Matrix fitContentVectors(const FitContext& context, const ContentVectorOptions& options, TrainingResult& result) {
    const Catalog& catalog = context.dataset.getCatalog();
    std::vector<ItemIndex> items = catalog.getAllItemIndices();
    if (!context.config.isSplitByCustomer()) {
        std::erase_if(items,
                      [&](ItemIndex item) { return catalog[item].split > context.config.getLastTrainingSplit(); });
    }
    if (items.empty()) {
        throw InputError("There is no training item. Import a catalog, or train on all labels with --refit.");
    }
    const FeaturePipeline pipeline(context.dataset, items,
                                   {.useImage = options.useImage, .useText = options.useText, .usePca = true});
    pipeline.save(result.modelFile);
    return computeContentVectors(pipeline, getItemContents(context.dataset, items));
}

void fitFlatClusters(const FitContext& context, const ClusteringOptions& options, TrainingResult& result) {
    const Matrix centroids =
        fitKMeans(fitContentVectors(context, options, result), options.clusterCount, context.config.randomSeed);
    result.modelFile.setMatrix(centroidsTensor, centroids);
    result.modelFile.setMatrix(clusterSimilaritiesTensor, multiply(centroids, centroids, Transpose::Right));
}

/// Agglomerative clustering of single items needs quadratic memory, so the leaves are small k-means clusters.
void fitClusterTree(const FitContext& context, const ClusteringOptions& options, TrainingResult& result) {
    const Matrix vectors = fitContentVectors(context, options, result);
    const Matrix centroids = fitKMeans(vectors, options.clusterCount, context.config.randomSeed);
    // The initial value prevents a division by zero for empty clusters.
    std::vector<float> clusterSizes(centroids.getRowCount(), 1e-3F);
    for (const int cluster : findNearestCentroids(vectors, centroids)) {
        ++clusterSizes[cluster];
    }
    result.modelFile.setMatrix(centroidsTensor, centroids);
    result.modelFile.setMatrix(clusterSimilaritiesTensor, computeWardCloseness(centroids, std::move(clusterSizes)));
}

void fitFactorVectors(const FitContext& context, const AlsOptions& options, TrainingResult& result) {
    const AlsProblem problem =
        makeImplicitProblem(buildCooccurrenceRows(context.dataset, context.config), context.dataset.getCatalog().size(),
                            options, context.config.randomSeed);
    Factorization factorization = factorize(problem, context.callbacks);
    for (std::size_t item = 0; item < factorization.columnFactors.getRowCount(); ++item) {
        normalize(factorization.columnFactors.getRow(item));
    }
    result.modelFile.setMatrix(itemVectorsTensor, factorization.columnFactors);
    result.epochCount = factorization.iterationCount;
}

ClassicModelInfo makeContentModelInfo(std::string name, std::string summary) {
    return {.name = std::move(name),
            .summary = std::move(summary),
            .family = ModelDefinition::Family::Neighbors,
            .requirement = DataRequirement::None};
}

} // namespace

ModelDefinition defineContentKnnModel() {
    return defineClassicModel(
        makeContentModelInfo("content-knn", "The items with the most similar photo, words, category and price"),
        makeContentVectorSchema(), {}, fitContentVectors, loadVectorKnn);
}

ModelDefinition defineKMeansModel() {
    ParameterSchema<ClusteringOptions> schema;
    schema.include(makeContentVectorSchema())
        .add(&ClusteringOptions::clusterCount, {.key = "clusters",
                                                .label = "Clusters",
                                                .help = "The number of k-means clusters",
                                                .minValue = 1,
                                                .maxValue = 4096,
                                                .searchValues = {30, 100, 300}});
    return defineClassicModel(
        makeContentModelInfo("k-means", "The items of the seed's cluster, then of the nearest clusters"), schema, {},
        fitFlatClusters, loadVectorKnn);
}

ModelDefinition defineHierarchicalModel() {
    ParameterSchema<ClusteringOptions> schema;
    schema.include(makeContentVectorSchema())
        .add(&ClusteringOptions::clusterCount,
             {.key = "clusters",
              .label = "Leaves",
              .help = "The number of k-means clusters that Ward's method merges into a tree",
              .minValue = 1,
              .maxValue = 2048,
              .searchValues = {100, 256, 600}});
    ClusteringOptions defaults;
    defaults.clusterCount = 256;
    return defineClassicModel(makeContentModelInfo("hierarchical", "The items nearest the seed in a tree of clusters"),
                              schema, defaults, fitClusterTree, loadVectorKnn);
}

ModelDefinition defineFactorKnnModel() {
    AlsOptions defaults = implicitAlsDefaults;
    defaults.penalty = 3;
    return defineClassicModel({.name = "factor-knn",
                               .summary = "The nearest items in the space of ALS factors",
                               .family = ModelDefinition::Family::Neighbors,
                               .requirement = DataRequirement::Baskets},
                              makeImplicitAlsSchema(), defaults, fitFactorVectors, loadVectorKnn);
}

} // namespace goeswith
