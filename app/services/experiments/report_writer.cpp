#include "app/services/experiments/report_writer.h"

#include "app/reporting/report_encoder.h"
#include "app/services/output_files.h"
#include "core/util/error.h"
#include "database/formats/file_io.h"
#include "database/stores/workspace.h"

#include <format>

namespace goeswith {
namespace {

std::vector<FileContent> makeReportFiles(const Report& report, const Path& outputDirectory) {
    std::vector<FileContent> files;
    for (auto& [name, bytes] : encodeReport(report)) {
        files.push_back({.path = outputDirectory / name, .bytes = std::move(bytes)});
    }
    return files;
}

/// Encodes `matrix` in version 1.0 of the NumPy format. The header is padded to 118 bytes, so the data starts at 128.
std::string encodeNpyMatrix(MatrixView matrix) {
    std::string bytes("\x93NUMPY\x01\x00\x76\x00", 10);
    bytes += std::format("{:117}\n", std::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {}), }}",
                                                 matrix.getRowCount(), matrix.getColumnCount()));
    bytes.reserve(bytes.size() + matrix.getRowCount() * matrix.getColumnCount() * sizeof(float));
    for (std::size_t row = 0; row < matrix.getRowCount(); ++row) {
        bytes.append(reinterpret_cast<const char*>(matrix.getRow(row).data()), matrix.getRow(row).size_bytes());
    }
    return bytes;
}

} // namespace

Path getReportDirectory(const WorkspaceData& data) {
    return Workspace::getWritablePath(data.getDirectory(), Path("reports") / data.getFingerprint());
}

void writeReport(const WorkspaceData& data, const Report& report) {
    writeFiles(makeReportFiles(report, getReportDirectory(data)));
}

void exportReport(const WorkspaceData& data, const Report& report, const Path& outputDirectory, bool force) {
    Workspace workspace(data.getDirectory());
    writeOutputFiles(workspace, makeReportFiles(report, outputDirectory), force);
}

void exportVectors(const LoadedModel& model, const Path& file, bool force) {
    const MatrixView vectors = model.recommender->getCandidateVectors();
    if (vectors.empty()) {
        throw InputError("The model " + model.run.config.modelName + " has no item vectors.");
    }
    std::string ids = "id\n";
    for (const Item& item : model.data->getCatalog().getItems()) {
        ids += formatCsvLine({item.id});
    }
    Workspace workspace(model.data->getDirectory());
    const std::array files{FileContent{.path = file, .bytes = encodeNpyMatrix(vectors)},
                           FileContent{.path = Path(file).replace_extension(".ids.csv"), .bytes = std::move(ids)}};
    writeOutputFiles(workspace, files, force);
}

} // namespace goeswith
