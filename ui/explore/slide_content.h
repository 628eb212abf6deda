#pragma once

#include "ui/explore/bookmark_controller.h"

#include <QImage>

namespace goeswith {

/// Everything that one presentation slide paints.
struct SlideContent {
    struct Tile {
        QImage image;
        QString title;
        QString price;
    };
    struct Row {
        QString runName;
        std::vector<Tile> tiles;
    };

    Tile seed;
    /// The last level of the target category's path.
    QString category;
    std::vector<Row> rows;
};

/// Ranks the target category with each run of `request` and decodes the images: eight items for a single run, and
/// otherwise five for each. It may run on any thread.
SlideContent loadSlideContent(const WorkspaceContext& context, const SlideRequest& request);

} // namespace goeswith
