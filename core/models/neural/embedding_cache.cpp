#include "core/models/neural/embedding_cache.h"

#include "core/util/parallel.h"

#include <numeric>

namespace goeswith {
namespace {

constexpr std::size_t cacheChunkSize = 1024;

/// The columns of the tensor "labels". The first two index the model file's list of trained item ids.
enum LabelColumn { SeedColumn, ComplementColumn, WeightColumn, LabelColumnCount };

std::size_t getSpareRowCount(std::size_t itemCount) {
    return std::min<std::size_t>(itemCount, 1000) + itemCount / 50;
}

/// Returns the row of each item id in `ids`, or -1 if the catalog no longer has it.
std::vector<int> findRowsById(const Catalog& catalog, std::span<const int> itemRows, const Json& ids) {
    std::vector<int> rows(ids.size());
    parallelForChunks(rows.size(), cacheChunkSize, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            const auto item = catalog.findItem(ids.at(index).get_ref<const std::string&>());
            rows[index] = item ? itemRows[*item] : -1;
        }
    });
    return rows;
}

/// Returns the stored labels as pairs of rows, without those of removed items.
ItemPairs readTrainingLabels(const SafetensorsFile& modelFile, std::span<const int> trainedRows) {
    const std::span<const float> values = modelFile.getTensorValues("labels");
    const auto findRow = [&](float index) {
        return index >= 0 && index < static_cast<double>(trainedRows.size()) ? trainedRows[static_cast<int>(index)]
                                                                             : -1;
    };
    ItemPairs labels;
    labels.reserve(values.size() / LabelColumnCount);
    for (std::size_t offset = 0; offset + LabelColumnCount <= values.size(); offset += LabelColumnCount) {
        const ItemPair pair{.seedItem = findRow(values[offset + SeedColumn]),
                            .complement = findRow(values[offset + ComplementColumn]),
                            .weight = values[offset + WeightColumn]};
        if (pair.seedItem >= 0 && pair.complement >= 0) {
            labels.push_back(pair);
        }
    }
    return labels;
}

/// Encodes `items` into the rows of `file` from `firstRow` on, and returns their TF-IDF terms.
SparseMatrix encodeIntoRows(const SafetensorsFile& file, std::size_t firstRow, const TrainedNetworks& networks,
                            const Dataset& dataset, std::span<const ItemIndex> items, std::span<const int> warmSlots) {
    const std::span<double> prices = file.getArray<double>("prices");
    const std::size_t imageWidth = file.getMatrixView("images", prices.size()).getColumnCount();
    std::vector<SparseMatrix> chunkTerms((items.size() + cacheChunkSize - 1) / cacheChunkSize);
    parallelForChunks(items.size(), cacheChunkSize, [&](std::size_t begin, std::size_t end) {
        const auto chunk = items.subspan(begin, end - begin);
        EncodedItems encoded = networks.encode(getItemContents(dataset, chunk),
                                               warmSlots.empty() ? warmSlots : warmSlots.subspan(begin, chunk.size()));
        const auto copyRows = [&](const char* name, const Matrix& rows) {
            const auto target = file.getArray<float>(name, prices.size() * rows.getColumnCount());
            std::ranges::copy(rows.getValues(), target.begin() + (firstRow + begin) * rows.getColumnCount());
        };
        copyRows("seeds", encoded.vectors.seeds);
        copyRows("candidates", encoded.vectors.candidates);
        copyRows("images", copyTopLeftBlock(encoded.inputs.dense, chunk.size(), imageWidth));
        std::ranges::transform(chunk, prices.begin() + firstRow + begin,
                               [&](ItemIndex item) { return dataset.getCatalog()[item].price.value_or(NAN); });
        chunkTerms[begin / cacheChunkSize] = std::move(encoded.inputs.terms);
    });
    SparseMatrix terms;
    for (SparseMatrix& rows : chunkTerms) {
        terms.appendRows(std::move(rows));
    }
    return terms;
}

/// Encodes an item without content, which gives the widths of all inputs and vectors.
EncodedItems encodeBlankItem(const TrainedNetworks& networks) {
    const Item blankItem;
    return networks.encode(std::array{ItemContent{.item = &blankItem}});
}

/// The widths of the image blocks that the cache holds. Only the reranker reads them.
std::vector<std::size_t> getImageBlockWidths(const ModelInputs& inputs, const NetworkOptions& options) {
    std::vector<std::size_t> widths;
    for (const InputBlock& block : inputs.blocks) {
        if (options.useReranker && !block.isText) {
            widths.push_back(block.width);
        }
    }
    return widths;
}

ItemEmbeddings readEmbeddings(const SafetensorsFile& file, const FeaturePipeline& pipeline) {
    const auto prices = file.getArray<double>("prices");
    return {.vectors = file.getMatrixView("seeds", prices.size()),
            .imageFeatures = file.getMatrixView("images", prices.size()),
            .terms = file.getSparseView("terms"),
            .termCount = pipeline.getTermCount(),
            .prices = prices};
}

/// Shares the model's tensors, except the labels and the rows of the warm tables: an item added later is cold.
SafetensorsFile copyServingTensors(const SafetensorsFile& modelFile) {
    SafetensorsFile file(Json{{"features", modelFile.document.at("features")}});
    for (const std::string& name : modelFile.getTensorNames()) {
        if (name.ends_with(".warm")) {
            file.setTensor(name, {0, modelFile.getShape(name).at(1)}, {});
        } else if (name != "labels") {
            file.shareTensor(name, modelFile);
        }
    }
    return file;
}

} // namespace

TrainedNetworks::TrainedNetworks(const NetworkSpec& spec, const SafetensorsFile& modelFile, std::size_t warmCount)
    : pipeline(modelFile), ensemble(spec, getInputShape(pipeline, warmCount), modelFile) {}

EncodedItems TrainedNetworks::encode(std::span<const ItemContent> contents, std::span<const int> warmSlots) const {
    EncodedItems encoded{.inputs = pipeline.transform(contents), .vectors = {}};
    const std::vector<int> coldSlots(contents.size(), -1);
    encoded.vectors = ensemble.encodeItems(encoded.inputs, warmSlots.empty() ? coldSlots : warmSlots);
    return encoded;
}

void storeTrainingLabels(const Dataset& dataset, const TrainingConfig& config, SafetensorsFile& modelFile) {
    const Catalog& catalog = dataset.getCatalog();
    Json& ids = modelFile.document["trained"] = Json::array();
    std::vector<float> idIndices(catalog.size());
    for (ItemIndex item = 0; item < catalog.size(); ++item) {
        if (config.refit || catalog[item].split == DataSplit::Train) {
            idIndices[item] = static_cast<float>(ids.size());
            ids.push_back(catalog[item].id);
        }
    }
    const ItemPairs pairs = selectTrainingPairs(*dataset.snapshot, config);
    Matrix labels(pairs.size(), LabelColumnCount);
    for (std::size_t row = 0; row < pairs.size(); ++row) {
        labels.getRow(row)[SeedColumn] = idIndices[pairs[row].seedItem];
        labels.getRow(row)[ComplementColumn] = idIndices[pairs[row].complement];
        labels.getRow(row)[WeightColumn] = pairs[row].weight;
    }
    modelFile.setMatrix("labels", labels);
}

SafetensorsFile buildEmbeddingCache(const NetworkSpec& spec, const SafetensorsFile& modelFile, const Dataset& dataset) {
    const Catalog& catalog = dataset.getCatalog();
    std::vector<ItemIndex> items = catalog.getAllItemIndices();
    std::ranges::stable_sort(items, {}, [&](ItemIndex item) { return catalog.getCategory(item); });
    SafetensorsFile file = copyServingTensors(modelFile);
    file.setArray("hashes", dataset.getContentHashes());
    const auto itemRows = file.allocateArray<int>("rows", items.size());
    for (int row = 0; const ItemIndex item : items) {
        itemRows[item] = row++;
    }
    const std::vector<int> warmRows = findRowsById(catalog, itemRows, modelFile.document.at("warm"));
    const std::vector<int> trainedRows =
        findRowsById(catalog, itemRows, modelFile.document.at(spec.options.useReranker ? "trained" : "warm"));
    std::vector<int> warmSlots(items.size(), -1);
    for (int slot = 0; slot < std::ssize(warmRows); ++slot) {
        if (warmRows[slot] >= 0) {
            warmSlots[warmRows[slot]] = slot;
        }
    }
    // A trained item that is absent now must not be appended later as a cold one, so it rules out spare rows.
    const bool hasAllTrainedItems = !std::ranges::contains(warmRows, -1) && !std::ranges::contains(trainedRows, -1);
    const std::size_t rowCount = items.size() + (hasAllTrainedItems ? getSpareRowCount(items.size()) : 0);

    const TrainedNetworks networks(spec, modelFile, warmRows.size());
    const EncodedItems blank = encodeBlankItem(networks);
    const std::vector<std::size_t> imageBlockWidths = getImageBlockWidths(blank.inputs, spec.options);
    file.allocateArray<float>("seeds", rowCount * blank.vectors.seeds.getColumnCount());
    file.allocateArray<float>("candidates", rowCount * blank.vectors.candidates.getColumnCount());
    file.allocateArray<float>("images", rowCount * std::reduce(imageBlockWidths.begin(), imageBlockWidths.end()));
    file.allocateArray<double>("prices", rowCount);
    file.setSparseMatrix("terms", encodeIntoRows(file, 0, networks, dataset, items, warmSlots));
    if (spec.options.useReranker) {
        LabelGraph::build(catalog, itemRows, readEmbeddings(file, networks.pipeline),
                          readTrainingLabels(modelFile, trainedRows), trainedRows, file);
    }
    return file;
}

std::unique_ptr<EmbeddingCache> EmbeddingCache::open(const NetworkSpec& spec, const SafetensorsFile& file,
                                                     const Dataset& dataset) {
    const auto cachedHashes = file.getArray<std::uint64_t>("hashes");
    const std::size_t cachedCount = cachedHashes.size();
    const auto cachedRows = file.getArray<int>("rows", cachedCount);
    // Both lists are sorted by id, so the cached items are a subsequence of a catalog that has only grown.
    std::vector<int> itemRows;
    itemRows.reserve(dataset.getCatalog().size());
    std::vector<ItemIndex> addedItems;
    std::size_t matchCount = 0;
    for (const std::uint64_t hash : dataset.getContentHashes()) {
        if (matchCount < cachedCount && cachedHashes[matchCount] == hash &&
            static_cast<std::size_t>(cachedRows[matchCount]) < cachedCount) {
            itemRows.push_back(cachedRows[matchCount++]);
        } else {
            addedItems.push_back(static_cast<ItemIndex>(itemRows.size()));
            itemRows.push_back(static_cast<int>(cachedCount + addedItems.size() - 1));
        }
    }
    if (matchCount < cachedCount || itemRows.size() > file.getArray<double>("prices").size()) {
        return nullptr;
    }
    auto cache = std::make_unique<EmbeddingCache>(spec, file, std::move(itemRows));
    SafetensorsFile::checkIntegrity(cache->embeddings_.terms.getRowCount() == cachedCount);
    cache->embeddings_.addedTerms = encodeIntoRows(file, cachedCount, cache->networks_, dataset, addedItems, {});
    return cache;
}

EmbeddingCache::EmbeddingCache(const NetworkSpec& spec, SafetensorsFile file, std::vector<int> itemRows)
    : file_(std::move(file)), itemRows_(std::move(itemRows)), networks_(spec, file_, 0),
      embeddings_(readEmbeddings(file_, networks_.pipeline)),
      candidates_(file_.getMatrixView("candidates", embeddings_.vectors.getRowCount())) {
    const EncodedItems blank = encodeBlankItem(networks_);
    const auto& widths = embeddings_.imageBlockWidths = getImageBlockWidths(blank.inputs, spec.options);
    SafetensorsFile::checkIntegrity(
        embeddings_.vectors.getColumnCount() == blank.vectors.seeds.getColumnCount() &&
        candidates_.getColumnCount() == blank.vectors.candidates.getColumnCount() && widths.size() <= 2 &&
        embeddings_.imageFeatures.getColumnCount() == std::reduce(widths.begin(), widths.end()));
    if (spec.options.useReranker) {
        graph_ = std::make_unique<LabelGraph>(file_, embeddings_);
        reranker_ = std::make_unique<Reranker>(file_);
    }
}

std::vector<int> EmbeddingCache::getRows(std::span<const ItemIndex> items) const {
    std::vector<int> rows(items.size());
    std::ranges::transform(items, rows.begin(), [this](ItemIndex item) { return itemRows_[item]; });
    return rows;
}

} // namespace goeswith
