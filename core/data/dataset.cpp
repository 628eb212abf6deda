#include "core/data/dataset.h"

#include "core/util/parallel.h"
#include "core/util/random.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <format>
#include <utility>

namespace goeswith {
namespace {

std::uint64_t computeContentHash(const Item& item, std::span<const float> imageFeatures) {
    std::uint64_t hash = 0;
    const auto addBytes = [&](std::string_view bytes) {
        hash = Random(hash + std::hash<std::string_view>()(bytes)).nextUint64();
    };
    const std::array numbers{item.price.value_or(-INFINITY), item.rating.value_or(-INFINITY)};
    addBytes({reinterpret_cast<const char*>(numbers.data()), sizeof numbers});
    addBytes({reinterpret_cast<const char*>(imageFeatures.data()), imageFeatures.size_bytes()});
    for (const std::string* text : {&item.id, &item.title, &item.category}) {
        addBytes(*text);
    }
    for (const auto& [name, value] : item.attributes) {
        addBytes(name);
        addBytes(value);
    }
    return hash;
}

} // namespace

std::string CatalogSnapshot::computeFingerprint() const {
    std::uint64_t hash = computeStableHash({});
    const auto addText = [&](std::string_view text) { hash = computeStableHash(text, hash); };
    for (const Item& item : catalog.getItems()) {
        // Only the image's file name is hashed, so that moving the workspace does not change the fingerprint.
        const std::string_view imageName = std::string_view(item.image).substr(item.image.find_last_of('/') + 1);
        for (const std::string_view text :
             std::initializer_list<std::string_view>{item.id, item.title, item.category, imageName}) {
            addText(text);
            addText("\t");
        }
        for (const auto number : {item.price, item.rating}) {
            std::array<char, 32> digits{};
            addText(number ? std::string_view(digits.data(), std::to_chars(digits.begin(), digits.end(), *number).ptr)
                           : "-1");
            addText("\t");
        }
        addText(std::to_string(static_cast<int>(item.split)));
        addText("\n");
        if (item.status != ItemStatus::Offered) {
            addText("not offered");
        }
        for (const auto& [name, value] : item.attributes) {
            addText(name);
            addText("\t");
            addText(value);
        }
    }
    return std::format("{:016x}", hashPairs(pairs, hash) ^ history.computeHash());
}

std::span<const std::uint64_t> Dataset::getContentHashes() const {
    std::vector<std::uint64_t>& hashes = contentHashCache->values;
    std::call_once(contentHashCache->isComputed, [&] {
        hashes.resize(getCatalog().size());
        parallelForChunks(hashes.size(), 4096, [&](std::size_t begin, std::size_t end) {
            for (auto item = static_cast<ItemIndex>(begin); std::cmp_less(item, end); ++item) {
                hashes[item] = computeContentHash(getCatalog()[item], imageFeatures->getRow(item));
            }
        });
    });
    return hashes;
}

std::optional<float> ImageFeatures::computeSimilarity(ItemIndex left, ItemIndex right) const {
    const auto leftRow = getRow(left);
    const auto rightRow = getRow(right);
    if (leftRow.empty() || rightRow.empty()) {
        return std::nullopt;
    }
    const std::size_t backboneColumnCount = leftRow.size() - colorColumnCount;
    const float backboneSimilarity =
        backboneColumnCount > 0 ? computeCosine(leftRow.first(backboneColumnCount), rightRow.first(backboneColumnCount))
                                : 1;
    const float colorSimilarity =
        colorColumnCount > 0 ? computeCosine(leftRow.last(colorColumnCount), rightRow.last(colorColumnCount)) : 1;
    return std::min(backboneSimilarity, colorSimilarity);
}

int ImageFeatures::countItems() const {
    int count = 0;
    for (ItemIndex item = 0; item < static_cast<ItemIndex>(matrix.getRowCount()); ++item) {
        count += getRow(item).empty() ? 0 : 1;
    }
    return count;
}

std::span<const float> ImageFeatures::getRow(ItemIndex item) const {
    const bool isPresent =
        !matrix.empty() && std::ranges::any_of(matrix.getRow(item), [](float value) { return value != 0; });
    return isPresent ? matrix.getRow(item) : std::span<const float>();
}

} // namespace goeswith
