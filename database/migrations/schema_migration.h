#pragma once

#include "database/sqlite/connection.h"

// The schema is defined by the numbered SQL scripts in this directory, which are compiled in as Qt resources. Script N
// upgrades a database from version N - 1 to version N. The manual calls the version the workspace's "format".

namespace goeswith {

/// The number of migration scripts.
std::int64_t getLatestSchemaVersion();

/// The version of the database; 0 for a new one.
std::int64_t loadSchemaVersion(Connection& connection);

/// Executes the scripts that follow the database's version, and sets it to the latest. Requires a write transaction.
void applySchemaMigrations(Connection& connection);

} // namespace goeswith
