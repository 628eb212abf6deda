#include "app/services/import/catalog_images.h"

#include "app/services/output_files.h"
#include "app/workspace/image_embedding.h"
#include "core/util/error.h"
#include "database/formats/feature_shard.h"
#include "database/stores/pack_store.h"

#include <QTemporaryDir>

#include <format>

namespace goeswith {
namespace {

/// Returns the file under `root` whose relative path is the longest suffix of `missingFile`.
std::optional<Path> findFileBySuffix(const Path& root, const Path& missingFile) {
    std::error_code ignoredError;
    for (Path suffix = missingFile.relative_path(); !suffix.empty() && suffix != ".";
         suffix = suffix.lexically_relative(*suffix.begin())) {
        if (std::filesystem::is_regular_file(root / suffix, ignoredError)) {
            return root / suffix;
        }
    }
    return std::nullopt;
}

} // namespace

DownloadReport fetchImages(const WorkspaceData& data, const ProgressCallbacks& callbacks,
                           const DownloadLimits& limits) {
    const Workspace workspace(data.getDirectory());
    std::set<std::string> urls;
    for (const Item& item : data.getCatalog().getItems()) {
        if (isUrl(item.image)) {
            urls.insert(item.image);
        }
    }
    const auto storeImage = [&](const std::string& url, std::string_view bytes) {
        const Path relativePath = workspace.getDownloadedImagePath(url).lexically_relative(workspace.getDirectory());
        writeFile(workspace.getWritablePath(relativePath), bytes);
    };
    return downloadImages(std::move(urls), storeImage, callbacks, limits);
}

std::size_t relinkImages(const WorkspaceData& data, const Path& directory) {
    const Path root = std::filesystem::absolute(directory).lexically_normal();
    std::map<std::string, std::string> pathsByItemId;
    std::error_code ignoredError;
    for (const Item& item : data.getCatalog().getItems()) {
        if (item.image.empty() || isUrl(item.image) || std::filesystem::exists(item.image, ignoredError)) {
            continue;
        }
        if (const auto file = findFileBySuffix(root, item.image)) {
            pathsByItemId[item.id] = file->generic_string();
        }
    }
    if (pathsByItemId.empty()) {
        throw InputError(directory.string() +
                         " contains none of the missing photos. Choose the directory that they were moved to.");
    }
    Workspace workspace(data.getDirectory());
    storeImagePaths(workspace, pathsByItemId);
    return pathsByItemId.size();
}

std::size_t embedShard(const Path& workspaceDirectory, const Catalog& catalog, const Backbone& backbone,
                       const ShardRequest& request, const ProgressCallbacks& callbacks) {
    if (request.number < 1 || request.number > request.count) {
        throw InputError(
            std::format("There is no shard {} of {}. Shard numbers start at 1.", request.number, request.count));
    }
    // Shards are written on several machines and are not recorded in the workspace, so their metadata identifies them.
    Workspace workspace(workspaceDirectory);
    validateOutputPath(workspace, request.file,
                       request.force || (std::filesystem::is_regular_file(request.file) &&
                                         readFile(request.file).contains(shardBackboneMetadataKey)));
    std::vector<Item> items;
    for (std::int64_t item = request.number - 1; item < catalog.size(); item += request.count) {
        items.push_back(catalog[static_cast<ItemIndex>(item)]);
    }
    const Catalog shard(std::move(items));
    const QTemporaryDir cacheDirectory;
    const ImageFeatures features = embedCatalog(cacheDirectory.path().toStdString(), shard, backbone, callbacks);
    std::vector<ShardRow> rows;
    for (ItemIndex item = 0; item < shard.size(); ++item) {
        if (const auto row = features.getRow(item); !row.empty()) {
            rows.push_back({.id = shard[item].id,
                            .contentHash = computeSha256(readImageBytes(shard[item].image)),
                            .features = {row.begin(), row.end()}});
        }
    }
    writeFeatureShard(request.file, backbone.getCacheKey(), rows);
    return rows.size();
}

} // namespace goeswith
