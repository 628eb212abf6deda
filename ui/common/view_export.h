#pragma once

#include <QWidget>

namespace goeswith {

/// Renders `view` 2,560 pixels wide and writes it atomically: as a PDF if `file` ends in ".pdf", otherwise as a PNG.
/// Throws std::runtime_error if `file` cannot be written.
void saveViewImage(QWidget& view, const QString& file);

/// Opens a file dialog and calls `saveViewImage`. An error is shown in a message box.
void promptToSaveView(QWidget& view);

} // namespace goeswith
