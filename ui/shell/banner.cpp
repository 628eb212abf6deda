#include "ui/shell/banner.h"

#include "ui/common/widget_factory.h"

namespace goeswith {

Banner::Banner() : messageLabel_(makeLabel()), buttonLayout_(makeRow({})) {
    setObjectName("banner");
    messageLabel_->setObjectName("bannerMessage");
    messageLabel_->setWordWrap(true);
    messageLabel_->setMinimumWidth(1);
    messageLabel_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QBoxLayout* layout =
        makeRow({messageLabel_, buttonLayout_, makeButton(tr("Dismiss"), "dismiss", [this] { hide(); })});
    layout->setStretch(0, 1);
    layout->setContentsMargins(16, 8, 16, 8);
    setLayout(layout);
    hide();
}

void Banner::showMessage(const QString& message) {
    messageLabel_->setText(message);
    clearLayout(buttonLayout_);
    show();
}

void Banner::addActionButton(const QString& caption, const char* objectName, const std::function<void()>& action) {
    buttonLayout_->addWidget(makeButton(caption, objectName, [this, action] {
        hide();
        action();
    }));
}

} // namespace goeswith
