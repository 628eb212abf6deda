#pragma once

#include "database/stores/workspace.h"

#include <map>

namespace goeswith {

/// The steps of the migration from format 3 to 4 that SQL cannot express. Format 3 hashed only customer ids that
/// resembled e-mail addresses or names, and its fingerprints included customer ids and review decisions.
class CustomerIdMigration {
public:
    /// Stores a salt, and writes copies of the model files with hashed customer ids. Requires a workspace of format 3.
    explicit CustomerIdMigration(Workspace& workspace);

    /// Replaces the customer ids and the model checksums in a database of format 3 or 4.
    void replaceIds(Connection& connection) const;
    /// Replaces the ids, and updates the fingerprints of the runs that were trained on the current data. Call it in the
    /// migration's transaction, after the SQL scripts.
    void migrate();
    /// Deletes the old model files and the database pages that held the old ids. Call it after the commit.
    void deleteOldData();

private:
    void rewriteModel(const std::string& checksum);

    Workspace& workspace_;
    /// Includes ids that were already hashed, so that all customers are numbered in their previous order.
    std::map<std::string, std::string> hashByOldId_;
    std::map<std::string, std::string> newChecksumByOldChecksum_;
};

} // namespace goeswith
