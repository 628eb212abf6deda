#include "ui/common/empty_state.h"

#include "ui/common/widget_factory.h"

namespace goeswith {

EmptyState::EmptyState()
    : heading_(makeLabel({}, "title")), explanation_(makeNoteLabel()),
      // The action is copied before the call, since it may replace `action_`.
      button_(makeButton(
          {}, "nextStep", [this] { std::invoke(std::function(action_)); }, "primary")),
      progressBar_(new QProgressBar) {
    heading_->setAlignment(Qt::AlignCenter);
    heading_->setWordWrap(true);
    explanation_->setAlignment(Qt::AlignCenter);
    progressBar_->setFixedWidth(260);
    setLayout(makeColumn({2, heading_, explanation_, makeRow({1, button_, progressBar_, 1}), 3}));
}

void EmptyState::showPrompt(const QString& heading, const QString& explanation, const QString& caption,
                            std::function<void()> action) {
    heading_->setText(heading);
    explanation_->setText(explanation);
    button_->setText(caption);
    button_->setVisible(!caption.isEmpty());
    progressBar_->hide();
    action_ = std::move(action);
}

void EmptyState::showBusy(const QString& heading, const QString& explanation, double fraction) {
    heading_->setText(heading);
    explanation_->setText(explanation);
    button_->hide();
    progressBar_->show();
    setProgressFraction(*progressBar_, fraction);
}

void setProgressFraction(QProgressBar& bar, double fraction) {
    bar.setTextVisible(false);
    bar.setMaximum(fraction > 0 ? 1000 : 0);
    bar.setValue(static_cast<int>(fraction * 1000));
}

} // namespace goeswith
