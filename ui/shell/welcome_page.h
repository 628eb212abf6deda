#pragma once

#include "ui/common/session.h"

#include <QWidget>

class QBoxLayout;

namespace goeswith {

/// The start page, which opens the sample, an import, or an existing workspace.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    explicit WelcomePage(Session& session);

private:
    void promptForWorkspace();
    void updateRecentList();

    WorkspaceController& workspace_;
    QBoxLayout* recentLayout_;
};

} // namespace goeswith
