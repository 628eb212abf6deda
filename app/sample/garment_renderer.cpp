#include "app/sample/garment_renderer.h"

#include <QBuffer>
#include <QImage>
#include <QPainter>
#include <QResource>
#include <QSvgRenderer>

namespace goeswith {

std::string renderGarment(const Garment& garment) {
    const QColor fabricColor = QColor(garment.fabricColor).lighter(garment.lightness);
    const QColor trimColor = garment.trimColor ? QColor(*garment.trimColor) : fabricColor.darker(125);
    QByteArray svg = QResource(QString::fromStdString(":/sample/" + garment.templateName + ".svg")).uncompressedData();
    // The templates use three placeholder grays for the outline, the trim and the fabric.
    svg.replace("#111111", fabricColor.darker(150).name().toLatin1())
        .replace("#222222", trimColor.name().toLatin1())
        .replace("#333333", fabricColor.name().toLatin1())
        .replace("</pattern>", garment.patternSvg + "</pattern>");
    QImage image(300, 300, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    QSvgRenderer(svg).render(&painter);
    painter.end();
    QBuffer buffer;
    image.save(&buffer, "JPEG", 92);
    return buffer.data().toStdString();
}

} // namespace goeswith
