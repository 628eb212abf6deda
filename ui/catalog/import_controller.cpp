#include "ui/catalog/import_controller.h"

#include "app/services/import/catalog_import.h"
#include "ui/common/app_settings.h"
#include "ui/common/text_format.h"

#include <QDir>

namespace goeswith {
namespace {

using ImportFile = ImportController::File;

const std::string& getFilePath(const ImportFile& file) {
    return file.source.file;
}

ImportFile previewImportFile(const Path& workspaceDirectory, const TableSource& source) {
    ImportFile file{.source = source};
    try {
        file.preview = previewImport(workspaceDirectory, source.file);
        file.state = file.preview.format.empty() ? ImportFile::State::NeedsColumnMapping : ImportFile::State::Ready;
        file.description = toQString(file.preview.label);
    } catch (const std::exception& error) {
        file.state = ImportFile::State::Unreadable;
        // The dialog shows the file's name beside the message.
        file.description = toQString(error.what()).remove(toQString(source.file) + ": ");
    }
    return file;
}

} // namespace

ImportController::ImportController(Session& session, bool usesOpenWorkspace)
    : ViewController(session), usesOpenWorkspace_(usesOpenWorkspace), previewRunner_(session.getErrors().getHandler()) {
    if (usesOpenWorkspace) {
        workspaceDirectory_ = toQString(getContext()->getDirectory().string());
    }
    suggestWorkspaceDirectory();
}

const ImportController::File* ImportController::findFile(const std::string& path) const {
    const auto file = std::ranges::find(files_, path, getFilePath);
    return file == files_.end() ? nullptr : &*file;
}

QString ImportController::getTablePath(TableField field) const {
    return toQString(request_.*field);
}

bool ImportController::canImport() const {
    const bool hasTablePath =
        std::ranges::any_of(importTableFields, [this](const auto& table) { return !(request_.*table.second).empty(); });
    return !workspaceDirectory_.isEmpty() && (hasTablePath || !files_.empty()) &&
           std::ranges::all_of(files_, [](const File& file) { return file.state == File::State::Ready; });
}

ImportRequest ImportController::makeRequest() const {
    ImportRequest request = request_;
    std::ranges::transform(files_, std::back_inserter(request.files), &File::source);
    return request;
}

void ImportController::addPaths(const QStringList& paths) {
    for (const QString& path : paths) {
        if (QFileInfo(path).isDir()) {
            setSourceDirectory(path);
        } else if (findFile(path.toStdString()) == nullptr) {
            files_.push_back({.source = TableSource{.file = path.toStdString()}});
        }
    }
    previewNextFile();
}

void ImportController::removeFile(const std::string& path) {
    std::erase_if(files_, [&](const File& file) { return file.source.file == path; });
    Q_EMIT filesChanged();
}

void ImportController::setColumnMapping(const TableSource& source, const QString& description) {
    if (const auto file = std::ranges::find(files_, source.file, getFilePath); file != files_.end()) {
        file->source = source;
        file->state = File::State::Ready;
        file->description = description;
        Q_EMIT filesChanged();
    }
}

void ImportController::setSourceDirectory(const QString& directory) {
    if (std::exchange(sourceDirectory_, directory) == directory) {
        return;
    }
    const ImportRequest found =
        QFileInfo(directory).isDir() ? makeImportRequest(directory.toStdString()) : ImportRequest();
    for (const auto& [name, field] : importTableFields) {
        request_.*field = found.*field;
    }
    suggestWorkspaceDirectory();
    Q_EMIT pathsChanged();
}

void ImportController::setWorkspaceDirectory(const QString& directory, bool isUserEdited) {
    workspaceDirectory_ = directory;
    isWorkspaceUserEdited_ = isUserEdited;
    Q_EMIT pathsChanged();
}

void ImportController::setTablePath(TableField field, const QString& path) {
    request_.*field = path.toStdString();
    Q_EMIT pathsChanged();
}

void ImportController::setColumnNames(const QString& text) {
    request_.columns.clear();
    for (const QString& assignment : text.split(',', Qt::SkipEmptyParts)) {
        const QString canonicalName = assignment.section('=', 0, 0).trimmed();
        request_.columns[canonicalName.toStdString()] = assignment.section('=', 1).trimmed().toStdString();
    }
}

void ImportController::startImport() {
    getSession().getWorkspace().import(workspaceDirectory_, makeRequest());
}

void ImportController::suggestWorkspaceDirectory() {
    if (!usesOpenWorkspace_ && !isWorkspaceUserEdited_) {
        workspaceDirectory_ = makeWorkspacePath(
            sourceDirectory_.isEmpty() ? tr("My shop") : QDir(QDir::cleanPath(sourceDirectory_)).dirName());
    }
}

void ImportController::previewNextFile() {
    Q_EMIT filesChanged();
    const auto nextFile = std::ranges::find(files_, File::State::Previewing, &File::state);
    if (nextFile == files_.end()) {
        return;
    }
    const auto preview = [source = nextFile->source, directory = workspaceDirectory_.toStdString()] {
        return previewImportFile(directory, source);
    };
    previewRunner_.start(preview, [this](const File& result) {
        // The user may have removed the file in the meantime.
        if (const auto file = std::ranges::find(files_, result.source.file, getFilePath); file != files_.end()) {
            *file = result;
            if (result.state == File::State::NeedsColumnMapping) {
                Q_EMIT columnMappingRequested(result.source.file);
            }
        }
        previewNextFile();
    });
}

} // namespace goeswith
