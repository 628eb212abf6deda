#pragma once

#include "database/sqlite/connection.h"

#include <functional>

struct sqlite3_session;

namespace goeswith {

using ChunkSink = std::function<void(std::string_view)>;

/// Records all changes made on a connection after construction, using SQLite's session extension.
class ChangeRecorder {
public:
    explicit ChangeRecorder(Connection& connection, std::set<std::string> ignoredTables);

    /// Passes the changeset of the net changes to `sink` in chunks. Does not call `sink` if there are no changes.
    void writeChangeset(const ChunkSink& sink);

private:
    Connection& connection_;
    std::set<std::string> ignoredTables_;
    std::unique_ptr<sqlite3_session, void (*)(sqlite3_session*)> session_;
};

/// Applies the inverse of a changeset, overwriting later changes to the same values. `readChunk` returns the next
/// chunk, which must stay valid until the next call, and an empty view at the end.
void revertChangeset(Connection& connection, const std::function<std::string_view()>& readChunk);

} // namespace goeswith
