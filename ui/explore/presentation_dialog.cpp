#include "ui/explore/presentation_dialog.h"

#include "ui/common/empty_state.h"
#include "ui/common/view_export.h"
#include "ui/common/widget_factory.h"
#include "ui/explore/slide_view.h"

#include <QKeyEvent>
#include <QStackedWidget>

namespace goeswith {

PresentationDialog::PresentationDialog(Session& session, const std::vector<SlideRequest>& requests, QWidget* parent)
    : QDialog(parent), stack_(new QStackedWidget), loadRunner_([this, &session](const QString& message) {
          session.getErrors().report(message);
          reject();
      }) {
    auto* placeholder = new EmptyState;
    placeholder->showBusy(tr("Preparing the slides"), tr("Arrows step through them, S saves one, and Esc ends."), -1);
    stack_->addWidget(placeholder);
    setUpDialog(*this, tr("Presentation"), makeColumn({stack_}));
    layout()->setContentsMargins({});

    const auto loadSlides = [context = session.getContext(), requests] {
        std::vector<SlideContent> slides;
        slides.reserve(requests.size());
        for (const SlideRequest& request : requests) {
            slides.push_back(loadSlideContent(*context, request));
        }
        return slides;
    };
    loadRunner_.start(loadSlides, [this, placeholder](const std::vector<SlideContent>& slides) {
        placeholder->showPrompt(tr("Nothing to show"), tr("The bookmarks' items, categories or runs are gone."));
        for (const SlideContent& slide : slides) {
            stack_->addWidget(new SlideView(slide, tr("%1 of %2").arg(stack_->count()).arg(slides.size())));
        }
        showSlide(1);
    });
}

void PresentationDialog::showSlide(int slideNumber) {
    stack_->setCurrentIndex(std::min(std::max(slideNumber, 1), stack_->count() - 1));
}

void PresentationDialog::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Right:
    case Qt::Key_Down:
    case Qt::Key_Space:
    case Qt::Key_PageDown:
        showSlide(stack_->currentIndex() + 1);
        break;
    case Qt::Key_Left:
    case Qt::Key_Up:
    case Qt::Key_PageUp:
        showSlide(stack_->currentIndex() - 1);
        break;
    case Qt::Key_Home:
        showSlide(1);
        break;
    case Qt::Key_End:
        showSlide(stack_->count() - 1);
        break;
    case Qt::Key_S:
        promptToSaveView(*stack_->currentWidget());
        break;
    default:
        break;
    }
    QDialog::keyPressEvent(event);
}

void PresentationDialog::mousePressEvent(QMouseEvent*) {
    showSlide(stack_->currentIndex() + 1);
}

} // namespace goeswith
