#include "app/workspace/image_embedding.h"

#include "app/network/hub_client.h"
#include "core/models/registry/torch_module.h"
#include "core/util/error.h"
#include "core/util/memory.h"
#include "core/util/parallel.h"
#include "database/stores/feature_cache.h"

#include <mutex>

namespace goeswith {
namespace {

/// Larger batches exceed the CPU cache and are slower.
constexpr std::size_t imagesPerBatch = 4;
constexpr std::size_t imagesPerCommit = 128;
constexpr std::uintmax_t maxImageFileSize = std::uintmax_t{200} << 20U;

/// Computes the features that the cache lacks. Each thread reads, decodes and embeds its own batch, so that decoding
/// overlaps with inference.
class CatalogEmbedder {
public:
    CatalogEmbedder(const Path& workspaceDirectory, const Catalog& catalog, const Backbone& backbone,
                    const ProgressCallbacks& callbacks)
        : workspaceDirectory_(workspaceDirectory), catalog_(catalog), backbone_(backbone), callbacks_(callbacks),
          cache_(workspaceDirectory, backbone.getCacheKey()) {
        features_.colorColumnCount = backbone.hasColorHistogram ? colorFeatureCount : 0;
    }

    ImageFeatures embedAll() {
        for (ItemIndex item = 0; item < catalog_.size(); ++item) {
            std::string stamp =
                catalog_[item].image.empty() ? "" : FeatureCache::computeFileStamp(catalog_[item].image);
            if (const auto cached = stamp.empty() ? std::vector<float>() : cache_.findByStamp(stamp)) {
                storeFeatures(item, *cached);
            } else {
                uncachedItems_.emplace_back(item, std::move(stamp));
            }
        }
        parallelForChunks(uncachedItems_.size(), imagesPerBatch, [&](std::size_t begin, std::size_t end) {
            embedBatch(std::span(uncachedItems_).subspan(begin, end - begin));
        });
        cache_.store(pendingEntries_);
        return std::move(features_);
    }

private:
    struct UncachedItem {
        ItemIndex item = 0;
        /// See `FeatureCache::computeFileStamp`.
        std::string stamp;
    };

    void storeFeatures(ItemIndex item, std::span<const float> features) {
        if (features.size() == backbone_.getFeatureCount()) {
            if (features_.matrix.empty()) {
                features_.matrix = Matrix(catalog_.size(), features.size());
            }
            std::ranges::copy(features, features_.matrix.getRow(item).begin());
        }
    }

    /// Loads the network on first use, so that no weights are needed if all images are cached by content hash.
    const ImageEncoder* getEncoder() {
        const std::scoped_lock lock(mutex_);
        if (loadError_) {
            std::rethrow_exception(loadError_);
        }
        try {
            if (!encoder_) {
                encoder_ = loadImageEncoder(backbone_, workspaceDirectory_, callbacks_);
            }
        } catch (...) {
            loadError_ = std::current_exception();
            throw;
        }
        return encoder_.get();
    }

    void embedBatch(std::span<const UncachedItem> batch) {
        std::vector<FeatureCache::Entry> entries;
        std::vector<Image> images;
        std::vector<std::size_t> entryIndices;
        for (const auto& [item, stamp] : batch) {
            const std::string bytes = readImageBytes(catalog_[item].image);
            // An unreadable file gets no stamp, so that the next call retries it.
            FeatureCache::Entry& entry = entries.emplace_back(bytes.empty() ? "" : stamp, computeSha256(bytes));
            std::unique_lock lock(mutex_);
            auto cached = cache_.findByContentHash(entry.contentHash);
            lock.unlock();
            if (cached) {
                entry.features = std::move(*cached);
            } else if (auto image = decodeImage(bytes, backbone_.imageSize)) {
                images.push_back(std::move(*image));
                entryIndices.push_back(entries.size() - 1);
            }
        }
        const Matrix computed = backbone_.computeFeatures(images.empty() ? nullptr : getEncoder(), images);
        for (std::size_t row = 0; row < entryIndices.size(); ++row) {
            entries[entryIndices[row]].features.assign(computed.getRow(row).begin(), computed.getRow(row).end());
        }
        const std::scoped_lock lock(mutex_);
        for (std::size_t index = 0; index < batch.size(); ++index) {
            storeFeatures(batch[index].item, entries[index].features);
            pendingEntries_.push_back(std::move(entries[index]));
        }
        if (pendingEntries_.size() >= imagesPerCommit) {
            cache_.store(std::exchange(pendingEntries_, {}));
        }
        completedCount_ += batch.size();
        callbacks_.onProgress("Embedding photos", static_cast<double>(completedCount_) / uncachedItems_.size());
    }

    Path workspaceDirectory_;
    const Catalog& catalog_;
    const Backbone& backbone_;
    const ProgressCallbacks& callbacks_;
    std::vector<UncachedItem> uncachedItems_;

    std::mutex mutex_;
    FeatureCache cache_;
    std::unique_ptr<ImageEncoder> encoder_;
    std::exception_ptr loadError_;
    ImageFeatures features_;
    std::vector<FeatureCache::Entry> pendingEntries_;
    std::size_t completedCount_ = 0;
};

} // namespace

std::string readImageBytes(const Path& file) {
    try {
        return readFile(file, maxImageFileSize);
    } catch (const InputError&) {
        return {};
    }
}

std::optional<Image> loadImage(const Path& file, int minSideLength) {
    return decodeImage(readImageBytes(file), minSideLength);
}

ImageFeatures embedCatalog(const Path& workspaceDirectory, const Catalog& catalog, const Backbone& backbone,
                           const ProgressCallbacks& callbacks) {
    const bool hasImages =
        std::ranges::any_of(catalog.getItems(), [](const Item& item) { return !item.image.empty(); });
    checkAvailableMemory(hasImages ? 4.0 * catalog.size() * backbone.getFeatureCount() : 0,
                         "Holding the photo features", "Import shorter features, or train with photo=off.");
    try {
        return CatalogEmbedder(workspaceDirectory, catalog, backbone, callbacks).embedAll();
    } catch (const CorruptDatabaseError&) {
        FeatureCache::discard(workspaceDirectory);
        return CatalogEmbedder(workspaceDirectory, catalog, backbone, callbacks).embedAll();
    }
}

std::unique_ptr<ImageEncoder> loadImageEncoder(const Backbone& backbone, const Path& workspaceDirectory,
                                               const ProgressCallbacks& callbacks, Precision precision) {
    if (!backbone.hasNetwork()) {
        return nullptr;
    }
    const std::string weights = obtainHubFile(backbone.weights, workspaceDirectory, callbacks);
    return getTorchModule().loadImageEncoder(backbone, weights, precision);
}

} // namespace goeswith
