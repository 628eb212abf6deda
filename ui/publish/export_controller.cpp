#include "ui/publish/export_controller.h"

#include "app/services/publishing/export_text.h"
#include "app/services/publishing/export_writer.h"
#include "ui/common/app_settings.h"
#include "ui/common/text_format.h"

#include <QDate>
#include <QFileInfo>
#include <QStandardPaths>

namespace goeswith {

ExportController::ExportController(Session& session, Run run)
    : ViewController(session), context_(session.getContext()), run_(std::move(run)),
      runner_([this](const QString& message) {
          isSubmitted_ = false;
          Q_EMIT statusChanged(message);
      }) {
    session.getErrors().tryRun([this] { formats_ = listExportFormats(context_->getData()); });
}

bool ExportController::canExport() const {
    return changeSet_ && !changeSet_->refusal && !changeSet_->changes.empty() && !isSubmitted_;
}

QString ExportController::suggestFile(const QString& currentFile) const {
    const QString directory = currentFile.isEmpty()
                                  ? QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation)
                                  : QFileInfo(currentFile).path();
    const QString date = QDate::currentDate().toString(Qt::ISODate);
    return findUnusedPath(directory + "/links-" + toQString(format_.name) + '-' + date, toQString(format_.extension));
}

void ExportController::selectFormat(int index) {
    if (index < 0 || index >= std::ssize(formats_)) {
        return;
    }
    format_ = formats_[index];
    getSession().getErrors().tryRun([this] { options_ = loadExportOptions(context_->getData(), format_.name); });
    options_.format = format_.name;
    startPlanning();
}

void ExportController::setIncludesUnreviewed(bool includesUnreviewed) {
    options_.includesUnreviewed = includesUnreviewed;
    startPlanning();
}

void ExportController::setAssumesNoLinks(bool assumesNoLinks) {
    options_.assumesNoLinks = assumesNoLinks;
    startPlanning();
}

void ExportController::startPlanning() {
    struct Plan {
        std::shared_ptr<const LinkChangeSet> changeSet;
        std::shared_ptr<const ReportTable> previewTable;
    };
    changeSet_ = nullptr;
    previewTable_ = nullptr;
    isSubmitted_ = false;
    Q_EMIT changeSetChanged();
    const auto makePlan = [context = context_, run = run_, options = options_](const ProgressCallbacks& callbacks) {
        const auto changeSet = std::make_shared<const LinkChangeSet>(planExport(context, options, &run, callbacks));
        return Plan{.changeSet = changeSet,
                    .previewTable =
                        std::make_shared<const ReportTable>(makePreviewTable(*changeSet, context->getCatalog()))};
    };
    runner_.startWithProgress(
        makePlan, [this](const QString& progress) { Q_EMIT statusChanged(progress); },
        [this](const Plan& plan) {
            changeSet_ = plan.changeSet;
            previewTable_ = plan.previewTable;
            Q_EMIT changeSetChanged();
        });
}

void ExportController::exportLinks(const QString& file, bool force) {
    isSubmitted_ = true;
    runner_.start([context = context_, changeSet = changeSet_, path = file.toStdString(),
                   force] { return writeExport(context->getData(), *changeSet, path, force); },
                  [this](const ExportedFiles& files) { Q_EMIT statusChanged(toQString(describeExport(files))); });
}

} // namespace goeswith
