#include "database/stores/checkpoint_store.h"

#include "core/util/error.h"
#include "core/util/random.h"

#include <QtEnvironmentVariables>

namespace goeswith {
namespace {

std::chrono::steady_clock::duration getCheckpointInterval() {
    return std::chrono::seconds(qEnvironmentVariableIntegerValue(checkpointIntervalVariable).value_or(10));
}

std::string_view getHashBytes(const std::uint64_t& hash) {
    return {reinterpret_cast<const char*>(&hash), sizeof hash};
}

/// Writes `checkpoint`, followed by a 64-bit hash of its bytes.
void writeCheckpoint(const Path& file, const SafetensorsFile& checkpoint) {
    writeFileInChunks(file, [&](const ByteSink& sink) {
        std::uint64_t hash = computeStableHash({});
        checkpoint.write([&](std::string_view chunk) {
            hash = computeStableHash(chunk, hash);
            sink(chunk);
        });
        sink(getHashBytes(hash));
    });
}

std::optional<SafetensorsFile> readCheckpoint(const Path& file) try {
    const std::string bytes = readFile(file, UINTMAX_MAX);
    const auto payload = std::string_view(bytes).substr(0, bytes.size() - sizeof(std::uint64_t));
    return bytes.ends_with(getHashBytes(computeStableHash(payload))) ? std::optional(SafetensorsFile::parse(payload))
                                                                     : std::nullopt;
} catch (const InputError&) {
    return std::nullopt;
}

} // namespace

CheckpointStore::CheckpointStore(const Workspace& workspace, const std::string& fingerprint,
                                 const std::string& imageFingerprint, const std::string& configKey)
    : directory_(workspace.getWritablePath("cache/checkpoints") / fingerprint /
                 computeSha256(imageFingerprint).substr(0, 16) / computeSha256(configKey).substr(0, 16)),
      nextSaveTime_(std::chrono::steady_clock::now() + getCheckpointInterval()) {
    std::error_code ignoredError;
    for (const auto& entry :
         std::filesystem::directory_iterator(directory_.parent_path().parent_path().parent_path(), ignoredError)) {
        if (entry.path().filename() != fingerprint) {
            std::filesystem::remove_all(entry, ignoredError);
        }
    }
}

Checkpoints CheckpointStore::getCheckpoints() {
    const auto save = [this](const std::string& name, const SafetensorsFile& checkpoint) {
        const auto start = std::chrono::steady_clock::now();
        writeCheckpoint(directory_ / name, checkpoint);
        const auto end = std::chrono::steady_clock::now();
        const auto interval = getCheckpointInterval();
        nextSaveTime_ = end + (interval.count() == 0 ? interval : std::max(interval, 20 * (end - start)));
    };
    const auto loadOrCreateShared = [this](const std::string& name, const std::function<SafetensorsFile()>& create) {
        std::optional<SafetensorsFile> checkpoint = readCheckpoint(directory_.parent_path() / name);
        if (!checkpoint) {
            writeCheckpoint(directory_.parent_path() / name, checkpoint.emplace(create()));
        }
        return std::move(*checkpoint);
    };
    return {.load = [this](const std::string& name) { return readCheckpoint(directory_ / name); },
            .isDue = [this] { return std::chrono::steady_clock::now() >= nextSaveTime_; },
            .save = save,
            .loadOrCreateShared = loadOrCreateShared};
}

void CheckpointStore::clear() const {
    std::error_code ignoredError;
    std::filesystem::remove_all(directory_, ignoredError);
}

} // namespace goeswith
