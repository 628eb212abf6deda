#include "app/services/import/catalog_import.h"

#include "core/util/strings.h"
#include "database/import/importer.h"
#include "database/platforms/platform_registry.h"
#include "database/stores/workspace.h"

namespace goeswith {
namespace {

/// Returns the field of `request` that the name of `file` selects, or null.
std::string* findRequestField(const Path& file, ImportRequest& request) {
    const std::string name = toLowerCase(file.filename().string());
    for (const auto& [prefix, field] : {std::pair("split", &request.split),
                                        {"pairs", &request.pairs},
                                        {"sets", &request.sets},
                                        {"outfits", &request.sets},
                                        {"orders", &request.interactions},
                                        {"interactions", &request.interactions},
                                        {"ratings", &request.interactions},
                                        {"customers", &request.customers},
                                        {"impressions", &request.impressions},
                                        {"movies", &request.items},
                                        {"features", &request.features},
                                        {"items", &request.items},
                                        {"products", &request.items}}) {
        if (name.starts_with(prefix) && std::filesystem::is_regular_file(file)) {
            return field;
        }
    }
    return nullptr;
}

} // namespace

bool isWorkspace(const Path& directory) {
    return Workspace::existsIn(directory);
}

ImportReport importCatalog(const Path& workspaceDirectory, const ImportRequest& request) {
    const bool directoryExisted = std::filesystem::exists(workspaceDirectory);
    const bool workspaceExisted = Workspace::existsIn(workspaceDirectory);
    try {
        Workspace workspace(workspaceDirectory, Workspace::OpenMode::CreateIfMissing);
        return importFiles(workspace, request, getImportRegistry());
    } catch (...) {
        std::error_code ignoredError;
        if (!workspaceExisted) {
            std::filesystem::remove(Workspace::getDatabaseFile(workspaceDirectory), ignoredError);
        }
        if (!directoryExisted) {
            std::filesystem::remove(workspaceDirectory, ignoredError);
        }
        throw;
    }
}

TablePreview previewImport(const Path& workspaceDirectory, const Path& file) {
    if (!Workspace::existsIn(workspaceDirectory)) {
        return previewFile(nullptr, file, getImportRegistry());
    }
    Workspace workspace(workspaceDirectory);
    return previewFile(&workspace, file, getImportRegistry());
}

ImportRequest makeImportRequest(const Path& directory) {
    std::error_code ignoredError;
    std::vector<Path> files(std::filesystem::directory_iterator(directory, ignoredError), {});
    std::ranges::sort(files);
    ImportRequest request;
    bool hasTables = false;
    for (const Path& file : files) {
        if (std::string* field = findRequestField(file, request); field != nullptr && field->empty()) {
            *field = std::filesystem::absolute(file).lexically_normal().string();
            hasTables = true;
        }
    }
    if (!hasTables) {
        request.items = std::filesystem::absolute(directory).lexically_normal().string();
    }
    return request;
}

} // namespace goeswith
