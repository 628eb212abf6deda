#include "app/services/import/item_problems.h"

#include "app/workspace/image_embedding.h"

namespace goeswith {
namespace {

std::optional<ItemProblem::Kind> findImageProblem(const std::string& image) {
    if (image.empty()) {
        return ItemProblem::Kind::NoImage;
    }
    if (isUrl(image)) {
        return ItemProblem::Kind::ImageNotDownloaded;
    }
    if (std::error_code ignoredError; !std::filesystem::exists(image, ignoredError)) {
        return ItemProblem::Kind::ImageFileMissing;
    }
    if (!loadImage(image, 1)) {
        return ItemProblem::Kind::ImageUnreadable;
    }
    return std::nullopt;
}

} // namespace

std::vector<ItemProblem> findItemProblems(const Catalog& catalog, const std::function<bool()>& isCanceled) {
    using enum ItemProblem::Kind;
    std::vector<ItemProblem> problems;
    for (ItemIndex item = 0; item < catalog.size() && !isCanceled(); ++item) {
        if (const auto kind = findImageProblem(catalog[item].image)) {
            problems.push_back({.item = item, .kind = *kind});
        }
        if (catalog[item].category.empty()) {
            problems.push_back({.item = item, .kind = NoCategory});
        }
        if (!catalog[item].price) {
            problems.push_back({.item = item, .kind = NoPrice});
        }
    }
    std::ranges::stable_partition(
        problems, [](const ItemProblem& problem) { return problem.kind != NoPrice && problem.kind != NoImage; });
    return problems;
}

} // namespace goeswith
