#pragma once

#include "app/workspace/workspace_data.h"

namespace goeswith {

/// A set of items that the user assembled. It is stored like an imported set, and so becomes training data.
struct Outfit {
    std::string id;
    std::vector<ItemIndex> items;
};

/// Returns the stored outfits, newest first.
std::vector<Outfit> listOutfits(const WorkspaceData& data);

/// Returns an edit that creates `outfit` if its id is empty, removes it if it has no items, and otherwise replaces it.
/// Throws InputError if an outfit to be stored has fewer than two items.
WorkspaceEdit makeOutfitEdit(const WorkspaceData& data, const Outfit& outfit);

} // namespace goeswith
