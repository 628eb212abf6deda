#include "database/stores/item_code_store.h"

#include "database/stores/alias_store.h"

namespace goeswith {

ItemCodeStore::ItemCodeStore(Workspace& workspace)
    : workspace_(workspace),
      selectByCode_(workspace.getConnection().prepare("SELECT min(item), count(*) FROM item_codes WHERE code = ?")),
      selectByItem_(workspace.getConnection().prepare("SELECT code FROM item_codes WHERE item = ?")),
      insert_(workspace.getConnection().prepare("INSERT OR IGNORE INTO item_codes VALUES (?, ?)")) {}

std::optional<std::int64_t> ItemCodeStore::findKey(std::string_view code) {
    std::int64_t key = 0;
    std::int64_t itemCount = 0;
    for (selectByCode_.bindAll(code); selectByCode_.step();) {
        key = selectByCode_.getInteger(0);
        itemCount = selectByCode_.getInteger(1);
    }
    if (itemCount == 0) {
        return findKeyByAlias(workspace_, AliasKind::Code, code);
    }
    return itemCount == 1 ? std::optional(key) : std::nullopt;
}

void ItemCodeStore::addCodes(std::int64_t key, const std::set<std::string>& codes) {
    for (const std::string& code : codes) {
        insert_.bindAll(code, key).step();
    }
}

void ItemCodeStore::replaceCodes(std::int64_t key, std::set<std::string> codes) {
    std::vector<std::string> formerCodes;
    for (selectByItem_.bindAll(key); selectByItem_.step();) {
        if (codes.erase(selectByItem_.getText(0)) == 0) {
            formerCodes.push_back(selectByItem_.getText(0));
        }
    }
    for (const std::string& code : formerCodes) {
        workspace_.getConnection().prepare("DELETE FROM item_codes WHERE code = ? AND item = ?", code, key).step();
        storeAlias(workspace_, AliasKind::Code, code, key);
    }
    addCodes(key, codes);
}

void ItemCodeStore::forEachCode(const std::function<void(std::int64_t key, std::string_view code)>& visit) {
    for (Statement row = workspace_.getConnection().prepare("SELECT item, code FROM item_codes"); row.step();) {
        visit(row.getInteger(0), row.getView(1));
    }
}

} // namespace goeswith
