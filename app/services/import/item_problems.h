#pragma once

#include "core/data/catalog.h"

#include <functional>

namespace goeswith {

/// A field of an item that is missing or unusable.
struct ItemProblem {
    enum class Kind { NoImage, ImageNotDownloaded, ImageFileMissing, ImageUnreadable, NoCategory, NoPrice };

    ItemIndex item = 0;
    Kind kind = Kind::NoImage;

    bool isMissingImage() const { return kind == Kind::ImageFileMissing; }
};

/// Checks every item, which decodes every image, and stops early once `isCanceled` returns true. `NoImage` and
/// `NoPrice` come last, because they often apply to the whole catalog.
std::vector<ItemProblem> findItemProblems(const Catalog& catalog, const std::function<bool()>& isCanceled);

} // namespace goeswith
