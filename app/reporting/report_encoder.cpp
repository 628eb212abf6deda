#include "app/reporting/report_encoder.h"

#include "app/reporting/figure_encoder.h"

#include <QByteArray>

#include <format>

namespace goeswith {
namespace {

constexpr auto reportStyleSheet =
    "body{font:15px system-ui,sans-serif;margin:2em auto;max-width:70em;padding:0 1em;color:#1d2030}"
    "table{border-collapse:collapse}td,th{padding:.25em .7em;border-bottom:1px solid #dde;text-align:right}"
    "td:first-child,th:first-child{text-align:left}td{overflow-wrap:anywhere}p{color:#667}img{max-width:100%}";

} // namespace

std::map<std::string, std::string> encodeReport(const Report& report) {
    std::map<std::string, std::string> files;
    std::string html =
        std::format("<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>{0}</title><style>{1}</style>\n"
                    "<h1>{0}</h1>\n<p>GoesWith {2}. Data fingerprint {3}.</p>\n",
                    escapeHtml(report.title), reportStyleSheet, GOESWITH_VERSION, report.fingerprint);
    for (const ReportTable& table : report.tables) {
        files[table.name + ".csv"] = formatCsv(table);
        files[table.name + ".md"] = formatMarkdown(table);
        files[table.name + ".tex"] = formatLatex(table);
        html += formatHtml(table);
    }
    for (const Figure& figure : report.figures) {
        const std::string svg = encodeSvg(figure);
        files[figure.name + ".svg"] = svg;
        files[figure.name + ".pdf"] = encodePdf(figure);
        files[figure.name + ".png"] = encodePng(figure);
        html += std::format("<h2>{0}</h2>\n<img alt=\"{0}\" src=\"data:image/svg+xml;base64,{1}\">\n",
                            escapeHtml(figure.title), QByteArray::fromStdString(svg).toBase64().toStdString());
    }
    for (const ReportTable& table : report.detailTables) {
        files[table.name + ".csv"] = formatCsv(table);
    }
    files["runs.csv"] = formatCsv(report.runs);
    files["report.html"] = html + formatHtml(report.runs) + "</html>\n";
    return files;
}

} // namespace goeswith
