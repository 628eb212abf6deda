#pragma once

#include "ui/common/session.h"

class QWidget;

namespace goeswith {

/// Base class of the controller behind a page, a tab or a dialog.
///
/// A controller holds the view's state and decides what to request and what an action does. It creates no widgets: the
/// view calls it on user input and redraws on its signals. Expensive work is deferred while the controller is inactive.
class ViewController : public QObject {
    Q_OBJECT

public:
    explicit ViewController(Session& session) : session_(session) {}

    /// Whether the view is visible; initially false.
    bool isActive() const { return isActive_; }
    void setActive(bool isActive);
    /// Calls `setActive` whenever `view` is shown or hidden.
    void trackVisibility(QWidget& view);

    Session& getSession() const { return session_; }
    /// Null until a workspace is open.
    const std::shared_ptr<const WorkspaceContext>& getContext() const { return session_.getContext(); }
    /// Requires an open workspace.
    const Catalog& getCatalog() const { return getContext()->getCatalog(); }
    /// The number of the catalog's images that are URLs, not yet downloaded. Requires an open workspace.
    int countRemoteImages() const;
    /// Oldest first.
    const std::vector<Run>& getRuns() const { return session_.getRunList().getRuns(); }

protected:
    /// Called when the controller becomes active, to start deferred work.
    virtual void handleActivation() {}
    virtual void handleDeactivation() {}

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Session& session_;
    bool isActive_ = false;
};

} // namespace goeswith
