#include "ui/common/thumbnail_cache.h"

#include "app/workspace/image_embedding.h"

#include <QPainter>

#include <bit>

namespace goeswith {
namespace {

constexpr int cacheKilobytes = 192 * 1024;
/// A request that is this many requests old is skipped, since its card has most likely been scrolled out of view.
constexpr int maxBacklog = 1500;

} // namespace

QImage decodeThumbnail(const QString& file, int sideLength) {
    const auto image = loadImage(file.toStdString(), sideLength / 2);
    if (!image) {
        return {};
    }
    const Image scaled = shrinkToFit(*image, sideLength);
    return QImage(scaled.pixels.data(), scaled.width, scaled.height, scaled.width * 3, QImage::Format_RGB888)
        .convertToFormat(QImage::Format_RGB32);
}

ThumbnailCache::ThumbnailCache() : cache_(cacheKilobytes) {}

ThumbnailCache::~ThumbnailCache() {
    threadPool_.clear();
    threadPool_.waitForDone();
}

void ThumbnailCache::clear() {
    cache_.clear();
}

void ThumbnailCache::requestThumbnail(const Key& key) {
    pendingKeys_.insert(key);
    const int requestIndex = ++requestCount_;
    const auto decode = [this, key, requestIndex] {
        const bool isRecent = requestCount_ - requestIndex < maxBacklog;
        QMetaObject::invokeMethod(
            this, [this, key, isRecent, image = isRecent ? decodeThumbnail(key.first, key.second) : QImage()] {
                pendingKeys_.remove(key);
                if (isRecent) {
                    cache_.insert(key, new QPixmap(QPixmap::fromImage(image)), 1 + image.sizeInBytes() / 1024);
                }
                Q_EMIT thumbnailLoaded();
            });
    };
    threadPool_.start(decode, requestIndex);
}

ThumbnailCache::State ThumbnailCache::paint(QPainter& painter, const std::string& file, const QRectF& area) {
    if (file.empty() || isUrl(file)) {
        return State::Unavailable;
    }
    // The next power of two is within a factor of two of the displayed size, so bilinear scaling does not alias.
    const double pixelSize = std::max(area.width(), area.height()) * painter.device()->devicePixelRatio();
    const Key key{QString::fromStdString(file),
                  std::bit_ceil(static_cast<unsigned>(std::clamp(pixelSize, 32.0, 1024.0)))};
    const QPixmap* pixmap = cache_.object(key);
    if (pixmap == nullptr && !pendingKeys_.contains(key)) {
        requestThumbnail(key);
    }
    // While loading, a cached thumbnail of an adjacent size is painted.
    for (const int sideLength : {key.second / 2, key.second * 2}) {
        pixmap = pixmap != nullptr ? pixmap : cache_.object({key.first, sideLength});
    }
    if (pixmap == nullptr || pixmap->isNull()) {
        return pixmap == nullptr ? State::Loading : State::Unavailable;
    }
    QRectF target({}, QSizeF(pixmap->size()).scaled(area.size(), Qt::KeepAspectRatio));
    target.moveCenter(area.center());
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawPixmap(target, *pixmap, pixmap->rect());
    return State::Ready;
}

} // namespace goeswith
