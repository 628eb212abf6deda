#pragma once

#include "core/data/catalog.h"
#include "database/stores/workspace.h"

namespace goeswith {

/// The kind of a former identifier. The values are stored in the table `item_aliases`. Codes (SKUs) are case-folded.
enum class AliasKind { Id = 0, Code = 1, Title = 2 };

/// Maps the former ids of renamed items, and the ids of merged order-only items, to current ids.
Catalog::FormerIds loadFormerIds(Workspace& workspace);

/// The key of the item that most recently had `alias`.
std::optional<std::int64_t> findKeyByAlias(Workspace& workspace, AliasKind kind, std::string_view alias);
void storeAlias(Workspace& workspace, AliasKind kind, std::string_view alias, std::int64_t key);

/// Renames items simultaneously in the catalog, the rules and the undo history. Another item that already has one of
/// the new ids gets a numeric suffix; if it is order-only, it is also merged into the renamed item.
void renameItems(Workspace& workspace, std::map<std::string, std::string> newIdByOldId);

} // namespace goeswith
