#pragma once

#include "app/services/publishing/export_links.h"
#include "core/report/report_table.h"
#include "ui/common/view_controller.h"

namespace goeswith {

/// Plans an export of the published lists in the background, and writes exactly the change set that it previewed.
class ExportController : public ViewController {
    Q_OBJECT

public:
    /// `run` provides the unreviewed suggestions. The controller keeps the workspace context that is open now.
    ExportController(Session& session, Run run);

    /// The format of the workspace's primary platform comes first.
    const std::vector<ExportFormat>& getFormats() const { return formats_; }
    const ExportOptions& getOptions() const { return options_; }
    /// Null while the export is being planned, or if planning failed.
    const std::shared_ptr<const LinkChangeSet>& getChangeSet() const { return changeSet_; }
    /// One row for each changed link; null like `getChangeSet`.
    const std::shared_ptr<const ReportTable>& getPreviewTable() const { return previewTable_; }
    /// True if the change set is not refused, not empty and not yet written.
    bool canExport() const;
    /// Returns an unused path for the selected format, beside `currentFile` or else in the documents directory.
    QString suggestFile(const QString& currentFile) const;

    /// Selects `getFormats()[index]` with the options of its last export.
    void selectFormat(int index);
    void setIncludesUnreviewed(bool includesUnreviewed);
    void setAssumesNoLinks(bool assumesNoLinks);
    /// Requires `canExport()`. `force` allows replacing an existing file.
    void exportLinks(const QString& file, bool force);

Q_SIGNALS:
    void changeSetChanged();
    /// `message` is a progress report, an error, or the description of the written files.
    void statusChanged(const QString& message);

private:
    void startPlanning();

    std::shared_ptr<const WorkspaceContext> context_;
    Run run_;
    std::vector<ExportFormat> formats_;
    ExportFormat format_;
    ExportOptions options_;
    std::shared_ptr<const LinkChangeSet> changeSet_;
    std::shared_ptr<const ReportTable> previewTable_;
    /// Whether `changeSet_` is being written or has been written.
    bool isSubmitted_ = false;
    TaskRunner runner_;
};

} // namespace goeswith
