#pragma once

#include "ui/common/navigator.h"

#include <QWidget>

class QButtonGroup;
class QMenu;

namespace goeswith {

/// The column at the left of the window: one button for each `Page`, with the shortcuts Ctrl+1 to Ctrl+8, and the
/// Share menu.
class NavigationBar : public QWidget {
    Q_OBJECT

public:
    NavigationBar();

    Page getCurrentPage() const;
    /// Does not emit `pageSelected`.
    void setCurrentPage(Page page);
    /// The menu is empty; the window adds its actions.
    QMenu* getShareMenu() const { return shareMenu_; }

Q_SIGNALS:
    void pageSelected(goeswith::Page page);

private:
    QButtonGroup* pageButtons_;
    QMenu* shareMenu_;
};

} // namespace goeswith
