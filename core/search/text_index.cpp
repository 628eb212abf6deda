#include "core/search/text_index.h"

#include "core/util/strings.h"

#include <algorithm>
#include <functional>

namespace goeswith {

TextIndex::TextIndex(const Catalog& catalog) {
    std::string itemText;
    for (const Item& item : catalog.getItems()) {
        itemText.assign(item.id).append(" ").append(item.title).append(" ").append(item.category);
        for (const Attribute& attribute : item.attributes) {
            itemText.append(" ").append(attribute.value);
        }
        offsets_.push_back(text_.append(foldCase(itemText)).append(" ").size());
    }
}

// Scans for the longest word, and tests the other words only in the items that contain it.
std::vector<ItemIndex> TextIndex::findItems(std::string_view query) const {
    std::vector<std::string> words = splitString(foldCase(query), " ");
    std::ranges::sort(words, std::greater{}, &std::string::size);
    const std::string_view text = text_;
    const std::string longestWord = words.empty() ? "" : words.front();
    const std::boyer_moore_horspool_searcher searcher(longestWord.begin(), longestWord.end());
    std::vector<ItemIndex> items;
    std::size_t item = 0;
    for (const auto* match = std::search(text.begin(), text.end(), searcher); match != text.end();
         match = std::search(text.begin() + offsets_[++item], text.end(), searcher)) {
        while (text.begin() + offsets_[item + 1] <= match) {
            ++item;
        }
        const std::string_view itemText = text.substr(offsets_[item], offsets_[item + 1] - offsets_[item]);
        if (std::ranges::all_of(
                words, [&](const std::string& word) { return word == longestWord || itemText.contains(word); })) {
            items.push_back(static_cast<ItemIndex>(item));
        }
    }
    return items;
}

} // namespace goeswith
