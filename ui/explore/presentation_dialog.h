#pragma once

#include "ui/explore/bookmark_controller.h"

#include <QDialog>

class QStackedWidget;

namespace goeswith {

/// Shows a slide for each request. All slides are loaded before the first is shown, so that stepping never waits.
/// It deletes itself when closed.
class PresentationDialog : public QDialog {
    Q_OBJECT

public:
    PresentationDialog(Session& session, const std::vector<SlideRequest>& requests, QWidget* parent);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    /// `slideNumber` starts at 1, and is clamped to the slides that exist.
    void showSlide(int slideNumber);

    /// Index 0 is the placeholder; the slides follow.
    QStackedWidget* stack_;
    TaskRunner loadRunner_;
};

} // namespace goeswith
