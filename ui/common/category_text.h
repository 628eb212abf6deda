#pragma once

#include <QString>

#include <string_view>

namespace goeswith {

/// Returns the last `levelCount` levels of a category path, such as "Boots" for "Women > Shoes > Boots".
inline QString abbreviateCategory(std::string_view path, int levelCount = 1) {
    return QString::fromUtf8(path).section('>', -levelCount).trimmed();
}

} // namespace goeswith
