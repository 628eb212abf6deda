#include "database/import/product.h"

#include "core/util/strings.h"
#include "database/formats/table.h"

#include <QRegularExpression>

#include <algorithm>

namespace goeswith {

void Product::addVariant(std::optional<double> price, std::optional<double> stock) {
    if (price && (!item.price || *price <= *item.price)) {
        item.price = price;
    }
    hasUntrackedStock_ = hasUntrackedStock_ || !stock;
    item.stock =
        hasUntrackedStock_ ? std::nullopt : std::optional(item.stock.value_or(0) + std::max(0.0, stock.value_or(0)));
}

void Product::addAttribute(std::string_view name, std::string_view value) {
    const std::string attributeName = toAttributeName(name);
    if (attributeName.empty()) {
        return;
    }
    const auto found = std::ranges::find(item.attributes, attributeName, &Attribute::name);
    if (found == item.attributes.end()) {
        item.attributes.push_back({.name = attributeName, .value = std::string(value)});
    } else if (!value.empty() && !std::ranges::contains(splitString(found->value, "|"), value)) {
        found->value.append(found->value.empty() ? "" : "|").append(value);
    }
}

void Product::addDescription(std::string_view html) {
    static const QRegularExpression markup("<[^>]*>?|&#?\\w+;|\\\\n");
    const QString text = QString::fromUtf8(truncateText(html, 4000)).replace(markup, " ").simplified();
    addAttribute("description", truncateText(text.toStdString(), 300));
}

std::string findDeepestPath(const std::vector<std::string>& paths) {
    if (paths.empty()) {
        return {};
    }
    return std::ranges::max(paths, {}, [](const std::string& path) { return std::ranges::count(path, '>'); });
}

} // namespace goeswith
