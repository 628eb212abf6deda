#include "database/sqlite/connection.h"

#include <QFileInfo>
#include <QUrl>

#include <sqlite3.h>

#include <format>

namespace goeswith {
namespace {

constexpr int defaultBusyTimeoutMs = 60'000;
/// Long enough for another connection's WAL checkpoint or recovery, both of which block readers.
constexpr int nonBlockingTimeoutMs = 50;
thread_local int busyTimeoutMs = defaultBusyTimeoutMs;

void checkStatementStatus(sqlite3_stmt* statement, int status) {
    checkSqliteStatus(sqlite3_db_handle(statement), status);
}

/// The authorizer callback. `tables` is the connection's set of written tables.
int recordWrittenTable(void* tables, int action, const char* table, const char*, const char*, const char*) {
    if (action == SQLITE_INSERT || action == SQLITE_UPDATE || action == SQLITE_DELETE) {
        static_cast<std::set<std::string>*>(tables)->emplace(table);
    }
    return SQLITE_OK;
}

} // namespace

void checkSqliteStatus(sqlite3* connection, int status) {
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) {
        return;
    }
    const std::string message =
        std::format("{}: {}.{}", sqlite3_db_filename(connection, "main"), sqlite3_errmsg(connection),
                    status == SQLITE_IOERR ? " The disk may be full." : "");
    if (status == SQLITE_READONLY) {
        throw std::runtime_error(std::format("{}: The workspace is read-only. Copy it to a writable directory.",
                                             sqlite3_db_filename(connection, "main")));
    }
    if (status == SQLITE_BUSY) {
        throw DatabaseBusyError(message);
    }
    if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB) {
        throw CorruptDatabaseError(message);
    }
    throw std::runtime_error(message);
}

NonBlockingScope::NonBlockingScope() {
    busyTimeoutMs = nonBlockingTimeoutMs;
}

NonBlockingScope::~NonBlockingScope() {
    busyTimeoutMs = defaultBusyTimeoutMs;
}

Statement::Statement(sqlite3* connection, std::string_view sql) : handle_(nullptr, sqlite3_finalize) {
    sqlite3_stmt* prepared = nullptr;
    checkSqliteStatus(connection,
                      sqlite3_prepare_v2(connection, sql.data(), static_cast<int>(sql.size()), &prepared, nullptr));
    handle_.reset(prepared);
}

void Statement::reset() {
    sqlite3_reset(handle_.get());
}

bool Statement::step() {
    const int status = sqlite3_step(handle_.get());
    checkStatementStatus(handle_.get(), status);
    return status == SQLITE_ROW;
}

std::int64_t Statement::getInteger(int column) const {
    return sqlite3_column_int64(handle_.get(), column);
}

std::optional<double> Statement::getReal(int column) const {
    if (sqlite3_column_type(handle_.get(), column) == SQLITE_NULL) {
        return std::nullopt;
    }
    return sqlite3_column_double(handle_.get(), column);
}

std::string_view Statement::getView(int column) const {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(handle_.get(), column));
    return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(handle_.get(), column))};
}

void Statement::bindInteger(int position, std::int64_t value) {
    checkStatementStatus(handle_.get(), sqlite3_bind_int64(handle_.get(), position, value));
}

void Statement::bind(int position, std::optional<double> value) {
    checkStatementStatus(handle_.get(), value ? sqlite3_bind_double(handle_.get(), position, *value)
                                              : sqlite3_bind_null(handle_.get(), position));
}

void Statement::bind(int position, std::string_view value) {
    checkStatementStatus(handle_.get(), sqlite3_bind_text64(handle_.get(), position, value.empty() ? "" : value.data(),
                                                            value.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Statement::bind(int position, std::span<const std::byte> value) {
    // A null pointer would bind NULL instead of an empty blob.
    const void* bytes = value.empty() ? static_cast<const void*>("") : value.data();
    checkStatementStatus(handle_.get(),
                         sqlite3_bind_blob64(handle_.get(), position, bytes, value.size_bytes(), SQLITE_TRANSIENT));
}

Connection::Connection(const std::filesystem::path& file) : handle_(nullptr, sqlite3_close_v2) {
    sqlite3* opened = nullptr;
    // Reading a database in WAL mode creates auxiliary files, unless it is opened as immutable.
    const bool isImmutable = file.is_absolute() && !QFileInfo(file.parent_path()).isWritable();
    const std::string name =
        isImmutable
            ? QUrl::fromLocalFile(QString::fromStdString(file.string())).toEncoded().toStdString() + "?immutable=1"
            : file.string();
    const int status = sqlite3_open_v2(
        name.c_str(), &opened,
        (isImmutable ? SQLITE_OPEN_READONLY | SQLITE_OPEN_URI : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE) |
            SQLITE_OPEN_NOMUTEX,
        nullptr);
    handle_.reset(opened);
    if (status != SQLITE_OK) {
        throw std::runtime_error(std::format("{}: {}.", file.string(), sqlite3_errstr(status)));
    }
    sqlite3_set_authorizer(opened, recordWrittenTable, writtenTables_.get());
    sqlite3_busy_timeout(opened, busyTimeoutMs);
    execute("PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF");
}

void Connection::execute(const std::string& script) {
    checkSqliteStatus(handle_.get(), sqlite3_exec(handle_.get(), script.c_str(), nullptr, nullptr, nullptr));
}

std::int64_t Connection::getChangeCount() const {
    return sqlite3_changes64(handle_.get());
}

Transaction::Transaction(Connection& connection, Mode mode)
    : connection_(connection), isNested_(mode == Mode::Read && sqlite3_get_autocommit(connection.getHandle()) == 0) {
    if (!isNested_) {
        connection.execute(mode == Mode::Write ? "BEGIN IMMEDIATE" : "BEGIN");
    }
}

Transaction::~Transaction() {
    if (!isNested_ && sqlite3_get_autocommit(connection_.getHandle()) == 0) {
        sqlite3_exec(connection_.getHandle(), "ROLLBACK", nullptr, nullptr, nullptr);
    }
}

void Transaction::commit() {
    connection_.execute("COMMIT");
}

} // namespace goeswith
