#include "app/services/review/outfits.h"

#include "core/util/error.h"
#include "core/util/strings.h"
#include "database/stores/catalog_store.h"
#include "database/stores/edit_store.h"

#include <format>

namespace goeswith {
namespace {

/// Distinguishes the set ids of outfits from those of imported sets.
constexpr std::string_view outfitIdPrefix = "goeswith-outfit-";

std::string makeNextOutfitId(const WorkspaceData& data) {
    const std::vector<Outfit> outfits = listOutfits(data);
    const double lastNumber =
        outfits.empty() ? 0 : parseNumber(outfits.front().id.substr(outfitIdPrefix.size())).value_or(0);
    return std::format("{}{:06}", outfitIdPrefix, lastNumber + 1);
}

} // namespace

std::vector<Outfit> listOutfits(const WorkspaceData& data) {
    Workspace workspace(data.getDirectory());
    std::vector<Outfit> outfits;
    for (const auto& [id, itemIds] : loadSets(workspace, outfitIdPrefix)) {
        Outfit& outfit = outfits.emplace_back(id);
        for (const std::string& itemId : itemIds) {
            if (const auto item = data.getCatalog().findItem(itemId)) {
                outfit.items.push_back(*item);
            }
        }
    }
    std::ranges::reverse(outfits);
    return outfits;
}

WorkspaceEdit makeOutfitEdit(const WorkspaceData& data, const Outfit& outfit) {
    if (outfit.items.size() == 1 || (outfit.items.empty() && outfit.id.empty())) {
        throw InputError("An outfit needs two items or more.");
    }
    WorkspaceEdit edit{.label = outfit.items.empty() ? "remove an outfit" : "save an outfit"};
    std::vector<std::string>& itemIds = edit.sets[outfit.id.empty() ? makeNextOutfitId(data) : outfit.id];
    for (const ItemIndex item : outfit.items) {
        itemIds.push_back(data.getCatalog()[item].id);
    }
    return edit;
}

} // namespace goeswith
