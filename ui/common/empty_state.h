#pragma once

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace goeswith {

/// A placeholder for a view without content: a heading, an explanation, and a button or a progress bar.
class EmptyState : public QWidget {
public:
    EmptyState();

    /// Shows a button that calls `action`, or no button if `caption` is empty.
    void showPrompt(const QString& heading, const QString& explanation, const QString& caption = {},
                    std::function<void()> action = {});
    /// Shows a progress bar; see `setProgressFraction`.
    void showBusy(const QString& heading, const QString& explanation, double fraction);

private:
    QLabel* heading_;
    QLabel* explanation_;
    QPushButton* button_;
    QProgressBar* progressBar_;
    std::function<void()> action_;
};

/// Shows `fraction`, from 0 to 1. A value of 0 or less makes the bar indeterminate.
void setProgressFraction(QProgressBar& bar, double fraction);

} // namespace goeswith
