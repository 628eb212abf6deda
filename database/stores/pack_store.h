#pragma once

#include "database/stores/workspace.h"

#include <map>

namespace goeswith {

/// Selects what `copyDatabaseForPack` includes.
struct PackContents {
    /// Maps item ids to image paths in the pack.
    std::map<std::string, std::string> imagePaths;
    /// If false, customers are removed and order ids are replaced by sequence numbers.
    bool includesCustomers = false;
    /// If false, cost attributes and e-mail addresses are removed.
    bool includesConfidential = false;
    std::vector<std::int64_t> excludedRunIds;
};

/// Writes a copy of the database into `directory`, without the undo history and the file registry.
void copyDatabaseForPack(Workspace& workspace, const Path& directory, const PackContents& contents);

/// Changes the data fingerprint of all runs that have `oldFingerprint`.
void replaceRunFingerprint(Workspace& workspace, const std::string& oldFingerprint, const std::string& newFingerprint);

/// Sets the image path of each item in `imagePathById`.
void storeImagePaths(Workspace& workspace, const std::map<std::string, std::string>& imagePathById);

} // namespace goeswith
