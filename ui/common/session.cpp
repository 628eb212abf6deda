#include "ui/common/session.h"

#include "ui/common/app_settings.h"

namespace goeswith {

Session::Session(const QString& program)
    : jobQueue_(program), workspace_(jobQueue_, navigator_, errors_), runList_(workspace_, jobQueue_, errors_),
      edits_(workspace_, jobQueue_, errors_) {
    restoreWeightsDirectory();
    QObject::connect(&workspace_, &WorkspaceController::contextReplaced, &thumbnails_, [this](bool isReload) {
        if (!isReload) {
            thumbnails_.clear();
        }
    });
}

Session::~Session() {
    for (QObject* member : std::initializer_list<QObject*>{&errors_, &jobQueue_, &workspace_, &edits_}) {
        member->blockSignals(true);
    }
    edits_.flushQueuedWrites();
}

} // namespace goeswith
