#include "database/import/import_context.h"

#include "core/util/strings.h"
#include "database/stores/alias_store.h"
#include "database/stores/item_store.h"

#include <algorithm>
#include <format>

namespace goeswith {

ImportContext::ImportContext(Workspace& targetWorkspace, const ImportRequest& importRequest,
                             const ImportRegistry& importRegistry)
    : workspace(targetWorkspace), request(importRequest), registry(importRegistry), keys(workspace), codes(workspace),
      customerIds(workspace) {}

std::optional<std::int64_t> ImportContext::findKeyByCode(std::string_view code) {
    return codes.findKey(foldCase(stripApostrophe(code)));
}

std::string ImportContext::findIdByCode(std::string_view code) {
    const auto key = findKeyByCode(code);
    return key ? findItemId(workspace, *key) : "";
}

std::optional<std::int64_t> ImportContext::findKey(std::string_view id) {
    return keys.find(id)
        .or_else([&] { return keys.find(stripApostrophe(id)); })
        .or_else([&] { return findKeyByCode(id); })
        .or_else([&] { return findKeyByAlias(workspace, AliasKind::Id, id); });
}

std::int64_t ImportContext::resolveKey(std::string_view id, std::string_view column) {
    const auto key = findKey(id);
    if (!key) {
        throw RowError(id.empty() ? std::format("The {} is empty.", column)
                                  : std::format("The {} \"{}\" is not in the catalog.", column, truncateText(id)));
    }
    return *key;
}

void ImportContext::addNote(std::string text) {
    if (!std::ranges::contains(notes, text)) {
        notes.push_back(std::move(text));
    }
}

} // namespace goeswith
