#include "ui/common/view_controller.h"

#include <QEvent>
#include <QWidget>

namespace goeswith {

void ViewController::setActive(bool isActive) {
    if (std::exchange(isActive_, isActive) == isActive) {
        return;
    }
    if (isActive) {
        handleActivation();
    } else {
        handleDeactivation();
    }
}

void ViewController::trackVisibility(QWidget& view) {
    view.installEventFilter(this);
}

int ViewController::countRemoteImages() const {
    return static_cast<int>(std::ranges::count_if(getCatalog().getItems(), isUrl, &Item::image));
}

bool ViewController::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide) {
        // Minimizing the window also sends QEvent::Hide, but leaves isVisible() true.
        setActive(static_cast<const QWidget*>(watched)->isVisible());
    }
    return false;
}

} // namespace goeswith
