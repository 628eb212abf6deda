#pragma once

#include "core/data/catalog.h"

namespace goeswith {

/// Case-insensitive substring search over each item's id, title, category and attribute values.
class TextIndex {
public:
    explicit TextIndex(const Catalog& catalog);

    /// The items whose text contains every space-separated word of `query`, in ascending order.
    std::vector<ItemIndex> findItems(std::string_view query) const;

private:
    /// The case-folded texts of all items, concatenated. A linear scan is fast enough for a million items.
    std::string text_;
    /// Item i has the range [offsets_[i], offsets_[i + 1]) of `text_`.
    std::vector<std::size_t> offsets_{0};
};

} // namespace goeswith
