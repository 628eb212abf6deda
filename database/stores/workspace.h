#pragma once

#include "core/util/json.h"
#include "database/formats/file_io.h"
#include "database/sqlite/connection.h"

namespace goeswith {

class CustomerIdMigration;

/// A connection to a workspace: a directory with the SQLite database, model files, downloaded images and caches that
/// can be rebuilt. Not thread-safe; each thread opens its own.
class Workspace {
public:
    enum class OpenMode { Existing, CreateIfMissing };

    /// Backs up and migrates a database of an older format. Throws InputError for a newer format, and, with
    /// `OpenMode::Existing`, if `directory` is not a workspace.
    explicit Workspace(const Path& directory, OpenMode mode = OpenMode::Existing);

    static Path getDatabaseFile(const Path& directory) { return directory / "goeswith.sqlite"; }
    static bool existsIn(const Path& directory) { return std::filesystem::exists(getDatabaseFile(directory)); }

    const Path& getDirectory() const { return directory_; }
    Connection& getConnection() { return connection_; }

    /// A value of the key-value table `properties`; empty if it is unset.
    std::string getProperty(std::string_view name);
    void setProperty(std::string_view name, std::string_view value);

    /// A property parsed as JSON; null if it is unset.
    Json getSetting(std::string_view name);
    void setSetting(std::string_view name, const Json& value) { setProperty(name, value.dump()); }

    /// A counter that is incremented by every change that invalidates a loaded `CatalogSnapshot`.
    std::int64_t getRevision();
    void incrementRevision();

    /// Resolves `relativePath` in the workspace. Throws InputError if any of its components, or any entry under it, is
    /// a symbolic link, through which an untrusted workspace could redirect a write to any file.
    Path getWritablePath(const Path& relativePath) const { return getWritablePath(directory_, relativePath); }
    static Path getWritablePath(const Path& directory, const Path& relativePath);

    /// The path at which the image downloaded from `url` is stored.
    Path getDownloadedImagePath(std::string_view url) const;

private:
    void migrate();
    /// Copies the database before a migration. If `customerIdMigration` is not null, it hashes the ids in the copy.
    void writeBackup(std::int64_t schemaVersion, const CustomerIdMigration* customerIdMigration);

    Path directory_;
    Connection connection_;
};

} // namespace goeswith
