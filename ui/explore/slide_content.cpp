#include "ui/explore/slide_content.h"

#include "ui/common/category_text.h"
#include "ui/common/text_format.h"

namespace goeswith {
namespace {

SlideContent::Tile loadSlideTile(const Item& item) {
    constexpr int imageSideLength = 640;
    return {.image = decodeThumbnail(toQString(item.image), imageSideLength),
            .title = formatTitle(item),
            .price = formatPrice(item)};
}

} // namespace

SlideContent loadSlideContent(const WorkspaceContext& context, const SlideRequest& request) {
    const Catalog& catalog = context.getCatalog();
    const auto rules = context.getRules();
    const RankOptions options{.count = request.runs.size() == 1 ? 8U : 5U};
    SlideContent content{.seed = loadSlideTile(catalog[request.seedItem]),
                         .category = abbreviateCategory(catalog.getCategoryName(request.targetCategory))};
    for (const Run& run : request.runs) {
        const auto model = context.getModelCache().loadModel(run);
        SlideContent::Row& row = content.rows.emplace_back(toQString(run.name));
        for (const ScoredItem& suggestion :
             model->makeRanker({request.seedItem}, *rules).rankInCategory(request.targetCategory, options)) {
            row.tiles.push_back(loadSlideTile(catalog[suggestion.item]));
        }
    }
    return content;
}

} // namespace goeswith
