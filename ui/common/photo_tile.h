#pragma once

#include "core/data/catalog.h"
#include "ui/common/thumbnail_cache.h"

#include <QWidget>

namespace goeswith {

/// Shows the tile of one item with an accent border, which marks it as the seed.
class PhotoTile : public QWidget {
public:
    PhotoTile(ThumbnailCache& thumbnails, QSize size);

    void setItem(const Item& item);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    ThumbnailCache& thumbnails_;
    Item item_;
};

} // namespace goeswith
