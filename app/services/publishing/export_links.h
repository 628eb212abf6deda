#pragma once

#include "app/services/publishing/link_planner.h"

#include <chrono>

namespace goeswith {

struct ExportFormat {
    std::string name;
    std::string label;
    std::string extension;
};

/// Returns all formats, with that of the primary platform first.
std::vector<ExportFormat> listExportFormats(const WorkspaceData& data);

struct ExportOptions {
    /// An `ExportFormat::name`.
    std::string format;
    /// Whether to add unreviewed suggestions. Those that are already on the platform stay in either case.
    bool includesUnreviewed = false;
    /// The user's assertion that products imported without the links column have no links except exported ones.
    bool assumesNoLinks = false;
};

/// Returns the options of the last export in `format`.
ExportOptions loadExportOptions(const WorkspaceData& data, const std::string& format);

/// Why an export is not written: loading its file could damage the platform's data.
struct ExportRefusal {
    enum class Kind {
        /// The format requires an imported product export, and there is none.
        NoImport,
        /// The links of some changed products are unknown, so hand-picked links could be overwritten.
        UnknownLinks,
        /// The latest import is older than `maxImportAge`.
        OutdatedImport
    };

    Kind kind = Kind::NoImport;
    /// For `OutdatedImport`. It is nullopt if the workspace did not record the time.
    std::optional<std::chrono::system_clock::time_point> importTime = {};
};

/// A condition that affects `count` links or products, and does not prevent the export.
struct ExportWarning {
    enum class Kind {
        /// Products that the latest import lacks are omitted.
        ProductsNotImported,
        /// Products that the format cannot update are omitted.
        ProductsUnsupported,
        /// Links beyond the format's maximum per product are omitted.
        LinksOverLimit,
        /// Approved links that are unavailable or were deleted on the platform are omitted.
        ApprovalsOmitted,
        /// Products are in an earlier export that no import has confirmed.
        UnconfirmedExport,
        /// Titles would be interpreted as formulas by a spreadsheet.
        FormulaTitles
    };

    Kind kind = Kind::ProductsNotImported;
    std::size_t count = 0;
};

/// The changes of one export. Its preview, its file and its restore file all derive from this.
struct LinkChangeSet {
    ExportOptions options;
    std::shared_ptr<const LinkPlanner> planner;
    /// For a platform format, the products that change; for a plain format, also the others that have links.
    std::vector<LinkChange> changes = {};
    /// The number of `changes` whose product was imported without the links column.
    std::size_t unknownLinksCount = 0;
    std::optional<ExportRefusal> refusal = {};
    std::vector<ExportWarning> warnings = {};
    /// How to load the file into the platform.
    std::string instructions;
};

/// Computes the changes without writing anything. If `options.includesUnreviewed`, `run` provides the suggestions, and
/// InputError is thrown unless it is a refitted run. Otherwise `run` is ignored.
LinkChangeSet planExport(const std::shared_ptr<const WorkspaceContext>& context, const ExportOptions& options,
                         const Run* run, const ProgressCallbacks& callbacks);

} // namespace goeswith
