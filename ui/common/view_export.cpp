#include "ui/common/view_export.h"

#include "ui/common/app_settings.h"
#include "ui/common/text_format.h"

#include <QFileDialog>
#include <QGuiApplication>
#include <QMessageBox>
#include <QPainter>
#include <QPdfWriter>
#include <QSaveFile>
#include <QStandardPaths>

namespace goeswith {

void saveViewImage(QWidget& view, const QString& file) {
    constexpr double imageWidth = 2560;
    constexpr double pointsPerPixel = 0.75;
    QSaveFile output(file);
    bool isWritten = output.open(QIODevice::WriteOnly);
    QImage image(view.size() * (imageWidth / view.width()), QImage::Format_RGB32);
    image.setDevicePixelRatio(imageWidth / view.width());
    image.fill(QGuiApplication::palette().window().color());
    view.render(&image);
    if (isWritten && file.endsWith(".pdf", Qt::CaseInsensitive)) {
        QPdfWriter pdf(&output);
        pdf.setPageSize(QPageSize(QSizeF(view.size()) * pointsPerPixel, QPageSize::Point, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        QPainter painter(&pdf);
        painter.drawImage(painter.viewport(), image);
    } else {
        isWritten = isWritten && image.save(&output, "PNG");
    }
    if (!isWritten || !output.flush() || !output.commit()) {
        throw std::runtime_error((file + ": " + output.errorString() + '.').toStdString());
    }
}

void promptToSaveView(QWidget& view) {
    const QString defaultFile =
        findUnusedPath(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation) + "/slide", ".png");
    const QString file =
        QFileDialog::getSaveFileName(&view, QCoreApplication::translate("ViewExport", "Save this view"), defaultFile,
                                     QCoreApplication::translate("ViewExport", "PNG or PDF (*.png *.pdf)"));
    if (file.isEmpty()) {
        return;
    }
    try {
        saveViewImage(view, file);
    } catch (const std::exception& error) {
        QMessageBox::warning(&view, QCoreApplication::translate("ViewExport", "The view was not saved"),
                             makeTooltip(toQString(error.what())));
    }
}

} // namespace goeswith
