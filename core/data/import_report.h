#pragma once

#include "core/util/error.h"
#include "core/util/json.h"

#include <array>
#include <map>
#include <string>
#include <vector>

namespace goeswith {

/// A table file to import, with the user's settings for it.
struct TableSource {
    std::string file;
    /// An `ImportFormat::name`. If empty, the format is detected from the header.
    std::string format = {};
    /// Maps canonical column names to the file's column names. A column that maps to "" is not read.
    std::map<std::string, std::string> columns = {};

    bool operator==(const TableSource&) const = default;
};

/// The files and options of one import. An empty path leaves that table unchanged. A platform's export file is
/// detected in any of the path fields.
struct ImportRequest {
    /// A table file or a directory of images.
    std::string items;
    std::string pairs;
    std::string sets;
    std::string split;
    std::string features;
    std::string interactions;
    std::string customers;
    std::string impressions;
    /// Further files, of any format.
    std::vector<TableSource> files;
    /// Maps canonical column names to the files' column names.
    std::map<std::string, std::string> columns;
    /// The preprocessing of Amazon metadata: "", "paper" or "authors".
    std::string preprocess;
    /// Suppresses `OutdatedFileError`.
    bool force = false;

    bool operator==(const ImportRequest&) const = default;
};

/// Thrown if an input file is older than the last imported file of the same format.
class OutdatedFileError : public InputError {
public:
    using InputError::InputError;
};

/// The path fields of `ImportRequest`, with their command-line option names.
inline constexpr std::array<std::pair<const char*, std::string ImportRequest::*>, 8> importTableFields{
    {{"items", &ImportRequest::items},
     {"sets", &ImportRequest::sets},
     {"pairs", &ImportRequest::pairs},
     {"interactions", &ImportRequest::interactions},
     {"split", &ImportRequest::split},
     {"features", &ImportRequest::features},
     {"customers", &ImportRequest::customers},
     {"impressions", &ImportRequest::impressions}}};

/// A row that was not imported.
struct RejectedRow {
    std::string file;
    /// The 1-based row number, as a spreadsheet shows it.
    std::size_t row = 0;
    /// The error message, for display only.
    std::string cause;
};

/// The workspace's totals after an import, and the import's problems. The field names are JSON keys.
struct ImportReport {
    std::size_t items = 0;
    std::size_t categories = 0;
    std::size_t pairs = 0;
    std::size_t sets = 0;
    std::size_t features = 0;
    /// Includes canceled and refunded orders.
    std::size_t orders = 0;
    std::size_t customers = 0;
    std::size_t interactions = 0;
    std::size_t impressions = 0;
    /// The cross-sell links that exist on the platform.
    std::size_t links = 0;
    std::size_t hidden = 0;
    /// The number of items that this import added.
    std::size_t added = 0;
    /// The ids of the products that were in an earlier export and are absent from this one.
    std::vector<std::string> missing;
    /// Informational messages. For display only.
    std::vector<std::string> notes;
    std::vector<RejectedRow> rejections;
};

/// The detected format and the first rows of a file, for the user to confirm or correct before an import.
struct TablePreview {
    /// A built-in format that the table could be imported as.
    struct Candidate {
        std::string format;
        std::string label;
        /// Each canonical column name with the file's column that is proposed for it, or with "".
        std::vector<std::pair<std::string, std::string>> columns;
        /// The number of leading `columns` that are required.
        std::size_t requiredColumnCount = 0;
    };

    /// Both are empty if no format is detected.
    std::string format;
    std::string label;
    std::vector<std::string> header;
    std::vector<std::vector<std::string>> rows;
    /// The best match first. Empty if the file is not a table.
    std::vector<Candidate> candidates;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TableSource, file, format, columns)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ImportRequest, items, pairs, sets, split, features, interactions, customers,
                                   impressions, files, columns, preprocess, force)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RejectedRow, file, row, cause)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ImportReport, items, categories, pairs, sets, features, orders, customers,
                                   interactions, impressions, links, hidden, added, missing, notes, rejections)

} // namespace goeswith
