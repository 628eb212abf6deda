#include "database/sqlite/changeset.h"

#define SQLITE_ENABLE_SESSION
#include <sqlite3.h>

#include <exception>
#include <utility>

namespace goeswith {
namespace {

constexpr std::size_t chunkByteCount = 1 << 20;

/// Stores an exception thrown in a callback, which must not unwind through SQLite, and rethrows it in `checkStatus`.
class CallbackGuard {
public:
    int run(const std::function<void()>& callback) noexcept {
        try {
            callback();
            return SQLITE_OK;
        } catch (...) {
            exception_ = std::current_exception();
            return SQLITE_ABORT;
        }
    }

    void checkStatus(Connection& connection, int status) const {
        if (exception_) {
            std::rethrow_exception(exception_);
        }
        checkSqliteStatus(connection.getHandle(), status);
    }

private:
    std::exception_ptr exception_;
};

int resolveConflict(void*, int conflict, sqlite3_changeset_iter*) {
    if (conflict == SQLITE_CHANGESET_DATA || conflict == SQLITE_CHANGESET_CONFLICT) {
        return SQLITE_CHANGESET_REPLACE;
    }
    return conflict == SQLITE_CHANGESET_NOTFOUND ? SQLITE_CHANGESET_OMIT : SQLITE_CHANGESET_ABORT;
}

} // namespace

ChangeRecorder::ChangeRecorder(Connection& connection, std::set<std::string> ignoredTables)
    : connection_(connection), ignoredTables_(std::move(ignoredTables)), session_(nullptr, sqlite3session_delete) {
    checkSqliteStatus(connection.getHandle(),
                      sqlite3session_create(connection.getHandle(), "main", std::out_ptr(session_)));
    // Also records tables without a primary key, such as `impressions`.
    int usesRowId = 1;
    sqlite3session_object_config(session_.get(), SQLITE_SESSION_OBJCONFIG_ROWID, &usesRowId);
    sqlite3session_table_filter(
        session_.get(),
        [](void* ignored, const char* table) {
            return static_cast<std::set<std::string>*>(ignored)->contains(table) ? 0 : 1;
        },
        &ignoredTables_);
}

void ChangeRecorder::writeChangeset(const ChunkSink& sink) {
    struct Output : CallbackGuard {
        const ChunkSink* sink = nullptr;
        std::string buffer;
    } output;
    output.sink = &sink;
    const auto write = [](void* context, const void* bytes, int byteCount) {
        auto& target = *static_cast<Output*>(context);
        return target.run([&] {
            if (target.buffer.append(static_cast<const char*>(bytes), byteCount).size() >= chunkByteCount) {
                (*target.sink)(std::exchange(target.buffer, {}));
            }
        });
    };
    output.checkStatus(connection_, sqlite3session_changeset_strm(session_.get(), write, &output));
    if (!output.buffer.empty()) {
        sink(output.buffer);
    }
}

void revertChangeset(Connection& connection, const std::function<std::string_view()>& readChunk) {
    struct Input : CallbackGuard {
        const std::function<std::string_view()>* readChunk = nullptr;
        std::string_view unread;
    } input;
    input.readChunk = &readChunk;
    const auto read = [](void* context, void* bytes, int* byteCount) {
        auto& source = *static_cast<Input*>(context);
        return source.run([&] {
            source.unread = source.unread.empty() ? (*source.readChunk)() : source.unread;
            *byteCount = static_cast<int>(source.unread.copy(static_cast<char*>(bytes), *byteCount));
            source.unread.remove_prefix(*byteCount);
        });
    };
    input.checkStatus(connection,
                      sqlite3changeset_apply_v2_strm(connection.getHandle(), read, &input, nullptr, resolveConflict,
                                                     nullptr, nullptr, nullptr, SQLITE_CHANGESETAPPLY_INVERT));
}

} // namespace goeswith
