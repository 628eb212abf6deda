#include "database/migrations/schema_migration.h"

#include <QDir>
#include <QResource>

#include <format>

namespace goeswith {
namespace {

QFileInfoList listMigrationScripts() {
    return QDir(":/migrations").entryInfoList(QDir::Files, QDir::Name);
}

} // namespace

std::int64_t getLatestSchemaVersion() {
    return listMigrationScripts().size();
}

std::int64_t loadSchemaVersion(Connection& connection) {
    return connection.queryInteger("PRAGMA user_version");
}

void applySchemaMigrations(Connection& connection) {
    const QFileInfoList scripts = listMigrationScripts();
    for (std::int64_t version = loadSchemaVersion(connection); version < scripts.size(); ++version) {
        connection.execute(QResource(scripts[version].filePath()).uncompressedData().toStdString());
    }
    connection.execute(std::format("PRAGMA user_version = {}", scripts.size()));
}

} // namespace goeswith
