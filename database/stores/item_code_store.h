#pragma once

#include "database/stores/workspace.h"

namespace goeswith {

/// The table `item_codes`: the SKUs and platform ids of items and their variants. All codes are case-folded.
class ItemCodeStore {
public:
    explicit ItemCodeStore(Workspace& workspace);

    /// The key of the item that has `code`, or else of the item that most recently had it. Returns nullopt if several
    /// items have it.
    std::optional<std::int64_t> findKey(std::string_view code);

    void addCodes(std::int64_t key, const std::set<std::string>& codes);
    /// Like `addCodes`, and converts the item's other codes to aliases.
    void replaceCodes(std::int64_t key, std::set<std::string> codes);

    /// Calls `visit` for every stored code.
    void forEachCode(const std::function<void(std::int64_t key, std::string_view code)>& visit);

private:
    Workspace& workspace_;
    Statement selectByCode_;
    Statement selectByItem_;
    Statement insert_;
};

} // namespace goeswith
