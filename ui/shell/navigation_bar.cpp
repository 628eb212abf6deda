#include "ui/shell/navigation_bar.h"

#include "ui/common/widget_factory.h"

#include <QButtonGroup>
#include <QMenu>
#include <QToolButton>

namespace goeswith {
namespace {

QToolButton* makeNavigationButton(const QString& text, const QString& objectName, const QString& iconName) {
    auto* button = new QToolButton;
    button->setObjectName(objectName);
    button->setText(text);
    button->setIcon(QIcon(":/icons/" + iconName + ".svg"));
    button->setIconSize({22, 22});
    button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    return button;
}

} // namespace

NavigationBar::NavigationBar() : pageButtons_(new QButtonGroup(this)), shareMenu_(new QMenu(this)) {
    setObjectName("rail");
    // A subclass of QWidget paints its style sheet background only with this attribute.
    setAttribute(Qt::WA_StyledBackground);
    QBoxLayout* layout = makeColumn({});
    layout->setContentsMargins(6, 10, 6, 10);

    // `key` determines the button's object name and its icon.
    const auto addPageButton = [&](Page page, const QString& key, const QString& text) {
        QToolButton* button = makeNavigationButton(text, "go" + key, key.toLower());
        button->setCheckable(true);
        button->setShortcut(QString("Ctrl+%1").arg(std::to_underlying(page) + 1));
        button->setToolTip(button->shortcut().toString(QKeySequence::NativeText));
        pageButtons_->addButton(button, std::to_underlying(page));
        layout->addWidget(button);
    };
    addPageButton(Page::Welcome, "Welcome", tr("Welcome"));
    addPageButton(Page::Explore, "Explore", tr("Explore"));
    addPageButton(Page::Catalog, "Catalog", tr("Catalog"));
    addPageButton(Page::Train, "Train", tr("Train"));
    addPageButton(Page::Compare, "Compare", tr("Compare"));
    addPageButton(Page::Review, "Review", tr("Review"));
    addPageButton(Page::Customers, "Customers", tr("Customers"));
    addPageButton(Page::Experiments, "Experiments", tr("Experiments"));
    connect(pageButtons_, &QButtonGroup::idClicked, this,
            [this](int id) { Q_EMIT pageSelected(static_cast<Page>(id)); });

    QToolButton* shareButton = makeNavigationButton(tr("Share"), "share", "share");
    shareButton->setPopupMode(QToolButton::InstantPopup);
    shareButton->setMenu(shareMenu_);
    layout->addStretch();
    layout->addWidget(shareButton);
    setLayout(layout);
}

Page NavigationBar::getCurrentPage() const {
    return static_cast<Page>(pageButtons_->checkedId());
}

void NavigationBar::setCurrentPage(Page page) {
    pageButtons_->button(std::to_underlying(page))->setChecked(true);
}

} // namespace goeswith
