#include "app/services/pack/workspace_pack.h"

#include "app/network/hub_client.h"
#include "app/services/output_files.h"
#include "app/services/training/runs.h"
#include "app/workspace/image_embedding.h"
#include "core/data/privacy.h"
#include "core/features/tokenizer.h"
#include "core/models/registry/model_registry.h"
#include "core/util/error.h"
#include "core/util/parallel.h"
#include "core/util/strings.h"
#include "database/formats/zip_archive.h"
#include "database/stores/feature_cache.h"
#include "database/stores/pack_store.h"
#include "database/stores/run_store.h"

#include <QTemporaryDir>

#include <format>
#include <ranges>
#include <set>

namespace goeswith {
namespace {

/// The maximum side length of a packed image, in pixels.
constexpr int packedImageSide = 512;
constexpr std::size_t cacheEntriesPerCommit = 4096;

/// A temporary directory next to a target path, and therefore on the same file system.
class StagingDirectory {
public:
    explicit StagingDirectory(const Path& target) : directory_(prepareTemplate(target)) {
        if (!directory_.isValid()) {
            throw std::runtime_error(std::format("{}: {}.", target.string(), directory_.errorString().toStdString()));
        }
    }

    Path getPath() const { return directory_.path().toStdString(); }

private:
    /// Creates the parent directory of `target`, and returns the name template for `QTemporaryDir`.
    static QString prepareTemplate(const Path& target) {
        const Path absolutePath = std::filesystem::absolute(target);
        std::filesystem::create_directories(absolutePath.parent_path());
        return QString::fromStdString(absolutePath.string() + ".XXXXXX");
    }

    QTemporaryDir directory_;
};

struct PackedImage {
    /// The path inside the pack. For an item without a local image, its unchanged `Item::image`.
    std::string path;
    std::string contentHash;
};

/// Adds a downscaled copy of each readable image to `zip`, and returns one entry for each item. A copy keeps the file
/// name of its original, because that is part of the data fingerprint.
std::vector<PackedImage> packImages(const Catalog& catalog, ZipWriter& zip, const ProgressCallbacks& callbacks) {
    std::vector<PackedImage> packed(catalog.size());
    std::mutex zipMutex;
    std::size_t completedCount = 0;
    parallelFor(packed.size(), [&](std::size_t item) {
        const std::string& source = catalog[static_cast<ItemIndex>(item)].image;
        const bool isLocal = !source.empty() && !isUrl(source);
        const auto image = isLocal ? loadImage(source, packedImageSide / 2) : std::nullopt;
        // The item index after the JPEG data makes the content hash unique, since two originals with different
        // features can have identical copies.
        const std::string bytes = image ? encodeJpeg(shrinkToFit(*image, packedImageSide)) + std::to_string(item) : "";
        packed[item] = {.path = isLocal ? std::format("photos/packed/{}/{}", item, Path(source).filename().string())
                                        : source,
                        .contentHash = computeSha256(bytes)};
        const std::scoped_lock lock(zipMutex);
        if (image) {
            zip.addEntry(packed[item].path, bytes, false);
        }
        if (++completedCount % 64 == 0) {
            callbacks.onProgress("Packing photos", static_cast<double>(completedCount) / packed.size());
        }
    });
    return packed;
}

/// Stages the weights of `backbone`, and a feature cache that maps the copies in `images` to the features of their
/// originals, so that the unpacked workspace gives the same lists.
void packBackbone(const FeatureProvider& featureProvider, const Backbone& backbone,
                  const std::vector<PackedImage>& images, const Path& stagingPath, const ProgressCallbacks& callbacks) {
    const WorkspaceData& data = featureProvider.getData();
    const auto features = featureProvider.getFeatures(backbone.name, callbacks);
    FeatureCache cache(stagingPath, backbone.getCacheKey());
    std::vector<FeatureCache::Entry> entries;
    for (ItemIndex item = 0; item < data.getCatalog().size(); ++item) {
        if (const auto row = features->getRow(item); !row.empty()) {
            entries.push_back(
                {.stamp = "", .contentHash = images[item].contentHash, .features = {row.begin(), row.end()}});
        }
        if (entries.size() == cacheEntriesPerCommit || item + 1 == data.getCatalog().size()) {
            cache.store(std::exchange(entries, {}));
        }
    }
    for (const HubFile& file :
         {backbone.weights, backbone.name == textSearchBackboneName ? getTokenizerFile() : HubFile()}) {
        if (!file.name.empty() && features->countItems() > 0) {
            writeFile(stagingPath / packedWeightsDirectory / file.repository / file.name,
                      obtainHubFile(file, data.getDirectory(), callbacks));
        }
    }
}

void collectStrings(const Json& value, std::set<std::string_view>& strings) {
    if (value.is_string()) {
        strings.insert(value.get_ref<const std::string&>());
    } else if (value.is_structured()) {
        std::ranges::for_each(value, [&](const Json& child) { collectStrings(child, strings); });
    }
}

/// Whether a model's vocabulary `terms` has a term that derives from `attribute`.
bool containsAttributeTerm(const std::set<std::string_view>& terms, const Attribute& attribute) {
    const auto& [name, value] = attribute;
    if (!isCostAttribute(name)) {
        return terms.contains(std::format("{}={}", name, joinStrings(tokenizeText(value), " "))) ||
               terms.contains(std::format("{}: {}", name, value));
    }
    const auto hasPrefix = [&](const std::string& prefix) {
        const auto found = terms.lower_bound(prefix);
        return found != terms.end() && found->starts_with(prefix);
    };
    return hasPrefix(name + '=') || hasPrefix(name + '#') || hasPrefix(name + ": ");
}

/// Runs from before workspace format 4 were trained on confidential attributes, so their vocabulary can contain the
/// values. Throws InputError for such a run.
void validateNoConfidentialTerms(const WorkspaceData& data, const Run& run) {
    std::optional<SafetensorsFile> modelFile;
    std::set<std::string_view> terms;
    for (const Item& item : data.getCatalog().getItems()) {
        for (const Attribute& attribute : item.attributes | std::views::filter(isConfidential)) {
            if (!modelFile) {
                modelFile = loadModelFile(data.getDirectory(), run);
                collectStrings(modelFile->document, terms);
            }
            if (containsAttributeTerm(terms, attribute)) {
                throw InputError(
                    std::format("The run \"{}\" holds values of the attribute \"{}\", which a pack leaves out. Delete "
                                "the run and train it again, or pack with --confidential.",
                                run.name, attribute.name));
            }
        }
    }
}

/// Removing confidential data changes the data fingerprint. If the labels are unchanged, this updates the fingerprint
/// of the staged runs, so that they remain current.
void updateStagedFingerprints(const WorkspaceData& data, const Path& stagingPath) {
    const WorkspaceData staged(stagingPath);
    if (std::ranges::equal(staged.getSnapshot().pairs, data.getSnapshot().pairs, {}, getPairKey, getPairKey)) {
        Workspace workspace(stagingPath);
        replaceRunFingerprint(workspace, data.getFingerprint(), staged.getFingerprint());
    }
}

} // namespace

void packWorkspace(const FeatureProvider& featureProvider, const Path& file, const PackOptions& options,
                   const ProgressCallbacks& callbacks) {
    const WorkspaceData& data = featureProvider.getData();
    Workspace workspace(data.getDirectory());
    validateOutputPath(workspace, file, options.force);
    const StagingDirectory staging(file);
    const Path stagingPath = staging.getPath();
    ZipWriter zip(file);
    const std::vector<PackedImage> images = packImages(data.getCatalog(), zip, callbacks);
    PackContents contents{.includesCustomers = options.includesCustomers,
                          .includesConfidential = options.includesConfidential};
    for (const auto& [item, image] : std::views::zip(data.getCatalog().getItems(), images)) {
        contents.imagePaths[item.id] = image.path;
    }
    std::set<std::string> backboneNames;
    for (const Run& run : listRuns(data)) {
        // The model files of the other families contain customer ids.
        if (!options.includesCustomers && !data.getSnapshot().history.empty() &&
            findModel(run.config.modelName).family != ModelDefinition::Family::Complements) {
            contents.excludedRunIds.push_back(run.id);
            continue;
        }
        if (!options.includesConfidential) {
            validateNoConfidentialTerms(data, run);
        }
        if (run.config.usesImages() && !usesImportedFeatures(run.config)) {
            backboneNames.insert(run.config.getBackboneName());
        }
        writeFile(stagingPath / getModelPath(run), readFile(data.getDirectory() / getModelPath(run)));
    }
    for (const std::string& name : backboneNames) {
        packBackbone(featureProvider, findBackbone(name), images, stagingPath, callbacks);
    }
    copyDatabaseForPack(workspace, stagingPath, contents);
    updateStagedFingerprints(data, stagingPath);
    for (const auto& entry : std::filesystem::recursive_directory_iterator(stagingPath)) {
        if (entry.is_regular_file()) {
            const bool isCompressed = entry.path() == Workspace::getDatabaseFile(stagingPath);
            zip.addEntry(entry.path().lexically_relative(stagingPath).generic_string(), readFile(entry, UINTMAX_MAX),
                         isCompressed);
        }
    }
    zip.commit();
    recordOutputFile(workspace, computeFileSha256(file));
}

void unpackWorkspace(const Path& file, const Path& directory) {
    if (std::filesystem::exists(directory) && !std::filesystem::is_empty(directory)) {
        throw InputError(directory.string() + " is not empty. Unpack into a new directory.");
    }
    // Removes a trailing separator, which would put the staging directory inside the target.
    const Path target = (std::filesystem::weakly_canonical(std::filesystem::absolute(directory)) / "").parent_path();
    const StagingDirectory staging(target);
    extractZip(file, staging.getPath());
    if (!Workspace::existsIn(staging.getPath())) {
        throw InputError(file.string() + " is not a packed workspace.");
    }
    std::filesystem::rename(staging.getPath(), target);
}

} // namespace goeswith
