#include "database/stores/feature_cache.h"

#include "database/stores/workspace.h"

#include <format>

namespace goeswith {
namespace {

Path getCacheFile(const Path& workspaceDirectory) {
    for (const std::string suffix : {"-wal", "-shm", "-journal"}) {
        Workspace::getWritablePath(workspaceDirectory, "cache/features.sqlite" + suffix);
    }
    return std::filesystem::absolute(Workspace::getWritablePath(workspaceDirectory, "cache/features.sqlite"));
}

std::string computeVectorChecksum(std::string_view contentHash, std::string_view backboneKey, std::string_view vector) {
    return computeSha256(std::string(contentHash).append(backboneKey).append(vector)).substr(0, 16);
}

bool hasChecksums(Connection& connection) {
    return connection.queryInteger("SELECT count(*) FROM pragma_table_info('features') WHERE name = 'checksum'") != 0;
}

void addChecksums(Connection& connection) {
    Transaction transaction(connection);
    // Another process may have added them while this one waited for the lock.
    if (hasChecksums(connection)) {
        return;
    }
    connection.execute("ALTER TABLE features ADD COLUMN checksum TEXT");
    Statement update = connection.prepare("UPDATE features SET checksum = ? WHERE rowid = ?");
    for (Statement row = connection.prepare("SELECT rowid, content, recipe, vector FROM features"); row.step();) {
        update.bindAll(computeVectorChecksum(row.getView(1), row.getView(2), row.getView(3)), row.getInteger(0)).step();
    }
    transaction.commit();
}

Connection openCache(const Path& workspaceDirectory) {
    Path file = getCacheFile(workspaceDirectory);
    std::error_code ignoredError;
    std::filesystem::create_directories(file.parent_path(), ignoredError);
    if (!isWritable(file.parent_path()) && std::filesystem::exists(file)) {
        return Connection(file);
    }
    file = isWritable(file.parent_path()) ? file : ":memory:";
    const auto openAndInitialize = [&] {
        Connection connection(file);
        connection.execute(
            "PRAGMA page_size = 32768; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "CREATE TABLE IF NOT EXISTS files (stamp TEXT PRIMARY KEY, content TEXT) WITHOUT ROWID;"
            "CREATE TABLE IF NOT EXISTS features (content TEXT, recipe TEXT, vector BLOB, checksum TEXT, "
            "PRIMARY KEY (content, recipe))");
        if (!hasChecksums(connection)) {
            addChecksums(connection);
        }
        return connection;
    };
    try {
        return openAndInitialize();
    } catch (const CorruptDatabaseError&) {
        FeatureCache::discard(workspaceDirectory);
        return openAndInitialize();
    }
}

std::string makeVectorQuery(Connection& connection, std::string_view source) {
    // A read-only cache written by an earlier release has no checksum column.
    return std::format("SELECT content, vector, {} FROM {}", hasChecksums(connection) ? "checksum" : "NULL", source);
}

} // namespace

FeatureCache::FeatureCache(const Path& workspaceDirectory, std::string backboneKey)
    : backboneKey_(std::move(backboneKey)), connection_(openCache(workspaceDirectory)),
      isWritable_(isWritable(workspaceDirectory / "cache")), hasChecksums_(hasChecksums(connection_)),
      selectByStamp_(connection_.prepare(
          makeVectorQuery(connection_, "files JOIN features USING (content) WHERE stamp = ? AND recipe = ?"))),
      selectByContent_(connection_.prepare(makeVectorQuery(connection_, "features WHERE content = ? AND recipe = ?"))) {
}

std::optional<std::vector<float>> FeatureCache::readVector(Statement& query) const {
    std::optional<std::vector<float>> features;
    // Steps past the last row, so that the statement releases its read lock.
    while (query.step()) {
        if (!hasChecksums_ ||
            query.getView(2) == computeVectorChecksum(query.getView(0), backboneKey_, query.getView(1))) {
            features.emplace(query.getView(1).size() / sizeof(float));
            query.getView(1).copy(reinterpret_cast<char*>(features->data()), features->size() * sizeof(float));
        }
    }
    return features;
}

void FeatureCache::discard(const Path& workspaceDirectory) {
    for (const char* suffix : {"", "-wal", "-shm"}) {
        std::filesystem::remove(getCacheFile(workspaceDirectory).string() + suffix);
    }
}

std::string FeatureCache::computeFileStamp(const Path& image) {
    std::error_code error;
    const auto size = std::filesystem::file_size(image, error);
    return error ? ""
                 : std::format("{} {} {}", image.string(), size,
                               std::filesystem::last_write_time(image, error).time_since_epoch().count());
}

std::optional<std::vector<float>> FeatureCache::findByStamp(const std::string& stamp) {
    return readVector(selectByStamp_.bindAll(stamp, backboneKey_));
}

std::optional<std::vector<float>> FeatureCache::findByContentHash(const std::string& contentHash) {
    return readVector(selectByContent_.bindAll(contentHash, backboneKey_));
}

void FeatureCache::store(std::span<const Entry> entries) {
    if (!isWritable_ || entries.empty()) {
        return;
    }
    Transaction transaction(connection_);
    Statement insertFile = connection_.prepare("REPLACE INTO files VALUES (?, ?)");
    Statement insertFeatures = connection_.prepare("REPLACE INTO features VALUES (?, ?, ?, ?)");
    for (const Entry& entry : entries) {
        if (!entry.stamp.empty()) {
            insertFile.bindAll(entry.stamp, entry.contentHash).step();
        }
        if (!findByContentHash(entry.contentHash)) {
            const std::span vector(entry.features);
            const std::string_view bytes(reinterpret_cast<const char*>(vector.data()), vector.size_bytes());
            insertFeatures
                .bindAll(entry.contentHash, backboneKey_, vector,
                         computeVectorChecksum(entry.contentHash, backboneKey_, bytes))
                .step();
        }
    }
    transaction.commit();
}

} // namespace goeswith
