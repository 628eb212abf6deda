#pragma once

#include "app/network/image_downloader.h"
#include "app/workspace/workspace_data.h"
#include "core/vision/backbone.h"

namespace goeswith {

/// Downloads the images that are still URLs into the workspace. Each is stored as soon as it is complete, so an
/// interrupted call can be resumed.
DownloadReport fetchImages(const WorkspaceData& data, const ProgressCallbacks& callbacks,
                           const DownloadLimits& limits = {});

/// Searches `directory` for each missing image file by the longest suffix of its path, and stores the new paths.
/// Returns their number. Throws InputError if there are none.
std::size_t relinkImages(const WorkspaceData& data, const Path& directory);

/// One of `count` parts of a catalog, for computing image features on several machines.
struct ShardRequest {
    /// From 1 to `count`.
    int number = 1;
    int count = 1;
    /// The Parquet file to write.
    Path file;
    /// See `validateOutputPath`.
    bool force = false;
};

/// Writes the features of the items whose index modulo `request.count` is `request.number - 1` to `request.file`,
/// without modifying the workspace. Returns the number of those items that have a readable image.
std::size_t embedShard(const Path& workspaceDirectory, const Catalog& catalog, const Backbone& backbone,
                       const ShardRequest& request, const ProgressCallbacks& callbacks);

} // namespace goeswith
