#include "database/stores/item_key_cache.h"

namespace goeswith {

ItemKeyCache::ItemKeyCache(Workspace& workspace)
    : connection_(workspace.getConnection()),
      selectById_(connection_.prepare("SELECT coalesce(merged_into, key) FROM items WHERE id = ?")),
      remainingLookupCount_((connection_.queryInteger("SELECT max(key) FROM items") + 3) / 4) {}

void ItemKeyCache::clear() {
    keyById_.clear();
    remainingLookupCount_ = std::max<std::int64_t>(remainingLookupCount_, 1);
}

std::optional<std::int64_t> ItemKeyCache::find(std::string_view id) {
    if (const auto found = keyById_.find(std::string(id)); found != keyById_.end()) {
        return found->second;
    }
    if (remainingLookupCount_ <= 0) {
        return std::nullopt;
    }
    std::optional<std::int64_t> key;
    for (selectById_.bindAll(id); selectById_.step();) {
        key = keyById_[std::string(id)] = selectById_.getInteger(0);
    }
    if (--remainingLookupCount_ == 0) {
        for (Statement row = connection_.prepare("SELECT id, coalesce(merged_into, key) FROM items"); row.step();) {
            keyById_.emplace(row.getView(0), row.getInteger(1));
        }
    }
    return key;
}

} // namespace goeswith
