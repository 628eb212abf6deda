#pragma once

#include "app/services/workspace_tables.h"

#include <QTemporaryDir>

namespace goeswith {

/// A temporary directory whose path contains a space and a non-ASCII character.
class TemporaryDirectory {
public:
    TemporaryDirectory();

    Path operator/(const Path& name) const { return path_ / name; }
    /// Writes `bytes` to the relative path `name` and returns the absolute path.
    std::string createFile(const Path& name, std::string_view bytes) const;

private:
    QTemporaryDir root_;
    Path path_;
};

/// Redirects HOME, the XDG directories and the Hugging Face cache into `tempDir`, and disables weight downloads.
void isolateUserDirectories(const TemporaryDirectory& tempDir);

/// Returns the message of the exception that `action` throws, or an empty string if it throws none.
QString captureError(const std::function<void()>& action);

/// Returns a 24 x 16 PNG file filled with the color `rgb`.
std::string makeSolidPng(unsigned rgb);

/// Imports 300 items without images, in three categories and four styles, and 700 single-style sets. The style is the
/// first word of the title and the last digit of the id. `includesMember` filters set members by item id.
void importToyCatalog(const TemporaryDirectory& tempDir, const Path& workspace,
                      const std::function<bool(const std::string&)>& includesMember = {});

/// Adds 240 customers to the toy catalog, each with a preferred style in the attribute `taste`. A purchase has that
/// style with `styleProbability` and a uniform random style otherwise; the preferred style is rated higher on three
/// criteria. Lamps form a separate department. `perturbsTestSplit` changes the latest 5% of the purchases.
void importToyCustomers(const TemporaryDirectory& tempDir, const Path& workspace, bool perturbsTestSplit = false,
                        float styleProbability = 0.5F);

struct ProcessResult {
    int exitCode = 0;
    QString standardOutput;
    QString standardError;
};

/// Runs the goeswith executable. With `maxFileSize`, writing past that many bytes of any file fails, as on a full disk.
ProcessResult runProgram(const std::vector<std::string>& arguments,
                         std::optional<std::size_t> maxFileSize = std::nullopt);

/// Returns the rows of `goeswith list` without the header, separated by spaces. `columns` selects and orders the cells.
QString listRows(const Path& workspace, WorkspaceTable table, const std::vector<int>& columns);

/// Returns the concatenated contents of all files under `directory`.
std::string readAllFiles(const Path& directory);

/// Returns the path of `file` in tests/fixtures/cases.
std::string getCasePath(const Path& file);

} // namespace goeswith
