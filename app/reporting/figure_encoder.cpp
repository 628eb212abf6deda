#include "app/reporting/figure_encoder.h"

#include "app/reporting/figure_painter.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace goeswith {
namespace {

constexpr QSize figurePageSize(760, 380);

void paintPage(const Figure& figure, QPaintDevice& device) {
    QPainter painter(&device);
    painter.fillRect(QRect({}, figurePageSize), Qt::white);
    paintFigure(painter, QRectF({}, figurePageSize).adjusted(6, 6, -6, -6), figure,
                {.textColor = QColor(0x303344),
                 .gridColor = QColor(0xe2e3ea),
                 .backgroundColor = Qt::white,
                 .fontPixelSize = 13});
}

} // namespace

std::string encodeSvg(const Figure& figure) {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setSize(figurePageSize);
    generator.setViewBox(QRect({}, figurePageSize));
    paintPage(figure, generator);
    return buffer.data().toStdString();
}

std::string encodePdf(const Figure& figure) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setResolution(72);
    writer.setPageSize(QPageSize(figurePageSize, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    paintPage(figure, writer);
    return buffer.data().toStdString();
}

std::string encodePng(const Figure& figure) {
    QImage image(figurePageSize * 3, QImage::Format_RGB32);
    image.setDevicePixelRatio(3);
    paintPage(figure, image);
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data().toStdString();
}

} // namespace goeswith
