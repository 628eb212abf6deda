#include "database/stores/workspace.h"

#include "core/util/error.h"
#include "database/migrations/schema_migration.h"
#include "database/stores/customer_id_migration.h"

#include <QCoreApplication>

#include <format>

namespace goeswith {
namespace {

Path prepareDatabaseFile(const Path& directory, Workspace::OpenMode mode) {
    if (!Workspace::existsIn(directory)) {
        if (mode == Workspace::OpenMode::Existing) {
            throw InputError(directory.string() + " is not a workspace. Import a catalog to create one.");
        }
        std::error_code error;
        std::filesystem::create_directories(directory, error);
        if (error) {
            throw InputError(std::format("{} cannot be a workspace: {}.", directory.string(), error.message()));
        }
    }
    for (const char* suffix : {"", "-wal", "-shm", "-journal"}) {
        Workspace::getWritablePath(directory, Workspace::getDatabaseFile({}).string() + suffix);
    }
    return Workspace::getDatabaseFile(directory);
}

} // namespace

Workspace::Workspace(const Path& directory, OpenMode mode)
    : directory_(std::filesystem::weakly_canonical(std::filesystem::absolute(directory))),
      connection_(prepareDatabaseFile(directory_, mode)) {
    migrate();
}

void Workspace::migrate() {
    const std::int64_t latestVersion = getLatestSchemaVersion();
    const std::int64_t storedVersion = loadSchemaVersion(connection_);
    if (storedVersion > latestVersion || storedVersion < 0) {
        throw InputError(std::format("{} has format {}, and this GoesWith reads up to format {}. Update GoesWith.",
                                     directory_.string(), storedVersion, latestVersion));
    }
    if (storedVersion == latestVersion) {
        return;
    }
    if (!isWritable(directory_)) {
        throw InputError(std::format("{} is read-only and has the older format {}. Copy it to a writable directory.",
                                     directory_.string(), storedVersion));
    }
    std::optional<CustomerIdMigration> customerIdMigration;
    if (storedVersion == 3) {
        customerIdMigration.emplace(*this);
    }
    writeBackup(storedVersion, customerIdMigration ? &*customerIdMigration : nullptr);
    connection_.execute("PRAGMA journal_mode = WAL");
    Transaction transaction(connection_);
    // Another process may have migrated the database while this one waited for the lock.
    if (loadSchemaVersion(connection_) != storedVersion) {
        customerIdMigration.reset();
    }
    applySchemaMigrations(connection_);
    if (customerIdMigration) {
        customerIdMigration->migrate();
    }
    transaction.commit();
    if (customerIdMigration) {
        customerIdMigration->deleteOldData();
    }
}

void Workspace::writeBackup(std::int64_t schemaVersion, const CustomerIdMigration* customerIdMigration) {
    const Path backupFile = getWritablePath(std::format("format-{}.backup.sqlite", schemaVersion));
    if (schemaVersion == 0 || std::filesystem::exists(backupFile)) {
        return;
    }
    const Path temporaryFile =
        getWritablePath(std::format("{}.{}", backupFile.filename().string(), QCoreApplication::applicationPid()));
    std::filesystem::remove(temporaryFile);
    connection_.prepare("VACUUM INTO ?", temporaryFile.string()).step();
    if (customerIdMigration != nullptr) {
        Connection backup(temporaryFile);
        customerIdMigration->replaceIds(backup);
        backup.execute("VACUUM");
    }
    std::filesystem::rename(temporaryFile, backupFile);
}

std::int64_t Workspace::getRevision() {
    return connection_.queryInteger("SELECT value FROM properties WHERE name = 'revision'");
}

void Workspace::incrementRevision() {
    setProperty("revision", std::to_string(getRevision() + 1));
}

Path Workspace::getWritablePath(const Path& directory, const Path& relativePath) {
    const auto validateNotSymlink = [](const Path& path) {
        if (std::error_code ignoredError; std::filesystem::is_symlink(path, ignoredError)) {
            throw InputError(
                path.string() +
                " is a symbolic link, and GoesWith writes only within its workspace. Replace it with a copy.");
        }
    };
    Path path = directory;
    for (const Path& part : relativePath) {
        validateNotSymlink(path /= part);
    }
    std::error_code ignoredError;
    for (auto entry = std::filesystem::recursive_directory_iterator(path, ignoredError); entry != decltype(entry)();
         entry.increment(ignoredError)) {
        validateNotSymlink(*entry);
    }
    return path;
}

std::string Workspace::getProperty(std::string_view name) {
    Statement row = connection_.prepare("SELECT value FROM properties WHERE name = ?", name);
    return row.step() ? row.getText(0) : "";
}

Json Workspace::getSetting(std::string_view name) {
    const std::string stored = getProperty(name);
    return stored.empty() ? Json() : Json::parse(stored);
}

void Workspace::setProperty(std::string_view name, std::string_view value) {
    connection_.prepare("REPLACE INTO properties VALUES (?, ?)", name, value).step();
}

Path Workspace::getDownloadedImagePath(std::string_view url) const {
    const std::string name = computeSha256(url);
    return directory_ / "photos" / name.substr(0, 2) / name.substr(2, 30);
}

} // namespace goeswith
