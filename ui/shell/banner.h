#pragma once

#include <QBoxLayout>
#include <QFrame>
#include <QLabel>

namespace goeswith {

/// A non-modal message across the top of the window, with optional buttons for recovery actions.
class Banner : public QFrame {
    Q_OBJECT

public:
    Banner();

    /// Replaces the previous message and removes its buttons.
    void showMessage(const QString& message);
    /// Adds a button to the current message. It hides the banner and then calls `action`.
    void addActionButton(const QString& caption, const char* objectName, const std::function<void()>& action);

private:
    QLabel* messageLabel_;
    QBoxLayout* buttonLayout_;
};

} // namespace goeswith
