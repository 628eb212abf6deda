#pragma once

#include "core/report/report_table.h"

#include <array>

namespace goeswith {

/// A line chart with confidence bands.
struct Figure {
    struct Point {
        double x = 0;
        double y = 0;
        /// The bounds of the band around `y`.
        double low = 0;
        double high = 0;
    };

    struct Series {
        std::string name;
        std::vector<Point> points;
    };

    /// The output file name, without an extension.
    std::string name;
    std::string title;
    std::string xLabel;
    std::string yLabel;
    std::vector<Series> series;
};

/// The tables and figures of one experiment.
struct Report {
    std::string title;
    /// `CatalogSnapshot::computeFingerprint` of the data.
    std::string fingerprint;
    std::vector<ReportTable> tables;
    std::vector<Figure> figures;
    /// The settings and the random seed of each run.
    ReportTable runs;
    /// Long tables that are written only as CSV files.
    std::vector<ReportTable> detailTables;
};

/// The color of series `index` as 0xRRGGBB, from a repeating colorblind-safe palette.
inline unsigned getSeriesColor(std::size_t index) {
    constexpr std::array<unsigned, 8> colors{0x4f5bd5, 0xe69f00, 0x009e73, 0xd55e00,
                                             0x56b4e9, 0xcc79a7, 0x8c8c8c, 0x9b7b2f};
    return colors[index % colors.size()];
}

} // namespace goeswith
