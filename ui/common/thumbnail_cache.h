#pragma once

#include <QCache>
#include <QPixmap>
#include <QSet>
#include <QThreadPool>

namespace goeswith {

/// Decodes `file` and scales it to fit a square of `sideLength` pixels. Returns a null image if it cannot be decoded.
QImage decodeThumbnail(const QString& file, int sideLength);

/// An LRU cache of scaled images, which are decoded on a thread pool, newest request first.
class ThumbnailCache : public QObject {
    Q_OBJECT

public:
    enum class State { Loading, Ready, Unavailable };

    ThumbnailCache();
    ~ThumbnailCache() override;

    /// Paints the image `file` centered in `area` if it is cached, and otherwise starts decoding it.
    State paint(QPainter& painter, const std::string& file, const QRectF& area);
    void clear();

Q_SIGNALS:
    /// A request has ended, so views should repaint.
    void thumbnailLoaded();

private:
    /// The file and the side length in pixels.
    using Key = std::pair<QString, int>;

    void requestThumbnail(const Key& key);

    QCache<Key, QPixmap> cache_;
    QSet<Key> pendingKeys_;
    std::atomic<int> requestCount_ = 0;
    QThreadPool threadPool_;
};

} // namespace goeswith
