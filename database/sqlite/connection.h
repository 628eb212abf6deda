#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <stdexcept>
#include <string>

struct sqlite3;
struct sqlite3_stmt;

namespace goeswith {

/// A prepared SQLite statement. Column indices are zero-based.
class Statement {
public:
    Statement(sqlite3* connection, std::string_view sql);

    /// Resets the statement and binds `values` to its parameters in order.
    template <class... Values>
    Statement& bindAll(const Values&... values) {
        reset();
        [[maybe_unused]] int position = 0;
        (bind(++position, values), ...);
        return *this;
    }

    /// Executes the statement up to its next result row. Returns false if there is none.
    bool step();

    std::int64_t getInteger(int column) const;
    /// Returns nullopt for NULL.
    std::optional<double> getReal(int column) const;
    /// The bytes of a TEXT or BLOB column, valid until the next `step`.
    std::string_view getView(int column) const;
    std::string getText(int column) const { return std::string(getView(column)); }

private:
    void reset();
    void bindInteger(int position, std::int64_t value);
    void bind(int position, std::integral auto value) { bindInteger(position, value); }
    void bind(int position, std::optional<double> value);
    void bind(int position, std::string_view value);
    void bind(int position, std::span<const std::byte> value);
    void bind(int position, std::span<const float> value) { bind(position, std::as_bytes(value)); }

    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_;
};

/// A connection to an SQLite database. Not thread-safe.
class Connection {
public:
    /// Creates `file` if it is missing. In a read-only directory, opens it as immutable.
    explicit Connection(const std::filesystem::path& file);

    /// Executes one or more statements without parameters.
    void execute(const std::string& script);

    /// Compiles `sql` and binds `values`. The caller executes it with `Statement::step`.
    template <class... Values>
    Statement prepare(std::string_view sql, const Values&... values) {
        Statement statement(handle_.get(), sql);
        statement.bindAll(values...);
        return statement;
    }

    /// Executes `sql` and returns the first column of the first row, or 0 if there is no row.
    template <class... Values>
    std::int64_t queryInteger(std::string_view sql, const Values&... values) {
        Statement statement = prepare(sql, values...);
        return statement.step() ? statement.getInteger(0) : 0;
    }

    /// Whether a statement that modifies `table` has been prepared on this connection.
    bool hasWritten(const std::string& table) const { return writtenTables_->contains(table); }

    /// The number of rows that the last statement changed.
    std::int64_t getChangeCount() const;
    sqlite3* getHandle() const { return handle_.get(); }

private:
    std::unique_ptr<std::set<std::string>> writtenTables_ = std::make_unique<std::set<std::string>>();
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

/// A scoped transaction that rolls back unless `commit` is called. A read transaction inside another transaction has no
/// effect. A write transaction acquires the write lock on construction.
class Transaction {
public:
    enum class Mode { Read, Write };

    explicit Transaction(Connection& connection, Mode mode = Mode::Write);
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction();

    void commit();

private:
    Connection& connection_;
    bool isNested_;
};

/// Connections that the current thread opens during this object's lifetime throw `DatabaseBusyError` after a short
/// timeout instead of waiting for the write lock.
class NonBlockingScope {
public:
    NonBlockingScope();
    NonBlockingScope(const NonBlockingScope&) = delete;
    NonBlockingScope& operator=(const NonBlockingScope&) = delete;
    ~NonBlockingScope();
};

/// Another connection holds the write lock.
class DatabaseBusyError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Throws unless `status` is SQLITE_OK, SQLITE_ROW or SQLITE_DONE.
void checkSqliteStatus(sqlite3* connection, int status);

/// The file is not an SQLite database, or its contents are corrupt.
class CorruptDatabaseError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace goeswith
