#include "database/stores/label_store.h"

namespace goeswith {

PairWriter::PairWriter(Workspace& workspace)
    : replace_(workspace.getConnection().prepare("REPLACE INTO pairs VALUES (?, ?, ?)")),
      insertOrIgnore_(workspace.getConnection().prepare("INSERT OR IGNORE INTO pairs VALUES (?, ?, 1)")) {}

void PairWriter::replace(std::int64_t seedKey, std::int64_t complementKey, double weight) {
    replace_.bindAll(seedKey, complementKey, weight).step();
}

void PairWriter::insertIfAbsent(std::int64_t seedKey, std::int64_t complementKey) {
    if (seedKey != complementKey) {
        insertOrIgnore_.bindAll(seedKey, complementKey).step();
    }
}

void storeSets(Workspace& workspace, const std::map<std::string_view, std::set<std::int64_t>>& itemKeysBySetId) {
    Statement deletion = workspace.getConnection().prepare("DELETE FROM set_members WHERE set_id = ?");
    Statement insertion = workspace.getConnection().prepare("INSERT INTO set_members VALUES (?, ?)");
    for (const auto& [setId, itemKeys] : itemKeysBySetId) {
        deletion.bindAll(setId).step();
        for (const std::int64_t key : itemKeys) {
            insertion.bindAll(setId, key).step();
        }
    }
}

} // namespace goeswith
