#pragma once

#include "ui/common/view_controller.h"

namespace goeswith {

/// Builds an `ImportRequest`: it previews each added file in the background, and decides when the import can start.
class ImportController : public ViewController {
    Q_OBJECT

public:
    struct File {
        enum class State { Previewing, Unreadable, NeedsColumnMapping, Ready };

        TableSource source;
        State state = State::Previewing;
        TablePreview preview = {};
        /// Display text: the kind of table if `Ready`, and the error message if `Unreadable`.
        QString description = {};
    };
    /// A member of `importTableFields`.
    using TableField = std::string ImportRequest::*;

    /// Without `usesOpenWorkspace`, the destination is a new workspace in the user's documents directory.
    ImportController(Session& session, bool usesOpenWorkspace);

    const std::vector<File>& getFiles() const { return files_; }
    /// Returns null if `path` has not been added.
    const File* findFile(const std::string& path) const;
    const QString& getSourceDirectory() const { return sourceDirectory_; }
    const QString& getWorkspaceDirectory() const { return workspaceDirectory_; }
    QString getTablePath(TableField field) const;
    /// True if there is a destination and at least one table, and every file is `Ready`.
    bool canImport() const;
    ImportRequest makeRequest() const;

    /// A directory among `paths` becomes the source directory. A file that was already added is ignored.
    void addPaths(const QStringList& paths);
    void removeFile(const std::string& path);
    /// Makes the file `source.file` ready, to be read as `source` specifies.
    void setColumnMapping(const TableSource& source, const QString& description);
    /// Replaces the table paths with the tables found in `directory`, and names a new workspace after it.
    void setSourceDirectory(const QString& directory);
    /// A directory that `isUserEdited` is not replaced by `setSourceDirectory`.
    void setWorkspaceDirectory(const QString& directory, bool isUserEdited);
    void setTablePath(TableField field, const QString& path);
    /// `text` has the form "id=Article, image=Picture".
    void setColumnNames(const QString& text);
    /// See `ImportRequest::preprocess`.
    void setPreprocessing(const std::string& preprocessing) { request_.preprocess = preprocessing; }
    void startImport();

Q_SIGNALS:
    void filesChanged();
    /// The source directory, the workspace directory or a table path has changed.
    void pathsChanged();
    /// The format of the file `path` was not recognized.
    void columnMappingRequested(const std::string& path);

private:
    void suggestWorkspaceDirectory();
    void previewNextFile();

    bool usesOpenWorkspace_;
    bool isWorkspaceUserEdited_ = false;
    QString sourceDirectory_;
    QString workspaceDirectory_;
    /// Without its `files`.
    ImportRequest request_;
    std::vector<File> files_;
    TaskRunner previewRunner_;
};

} // namespace goeswith
