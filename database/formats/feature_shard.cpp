#include "database/formats/feature_shard.h"

#include "core/util/error.h"
#include "database/formats/arrow_module.h"

#include <format>

namespace goeswith {

void writeFeatureShard(const Path& file, const std::string& backboneKey, std::span<const ShardRow> rows) {
    writeFile(file, getArrowModule().encodeShard(backboneKey, rows));
}

bool readFeatureShard(const Path& file, const ShardBatchConsumer& consume) {
    try {
        return std::filesystem::is_regular_file(file) && getArrowModule().readShard(file, consume);
    } catch (const InputError& error) {
        throw InputError(std::format("{}: {}", file.string(), error.what()));
    }
}

} // namespace goeswith
