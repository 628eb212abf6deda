#include "core/report/report_table.h"

#include "core/util/strings.h"

#include <format>
#include <map>

namespace goeswith {
namespace {

using Cells = std::vector<std::string>;

std::string replaceCharacters(std::string_view text, const std::map<char, std::string>& replacements) {
    std::string result;
    for (const char character : text) {
        const auto found = replacements.find(character);
        result += found == replacements.end() ? std::string(1, character) : found->second;
    }
    return result;
}

template <class CellFunction>
Cells transformCells(Cells cells, const CellFunction& transformCell) {
    std::ranges::transform(cells, cells.begin(), transformCell);
    return cells;
}

std::string escapeMarkdown(const std::string& text) {
    static const std::map<char, std::string> escapes{{'\\', "\\\\"}, {'|', "\\|"}, {'*', "\\*"}, {'_', "\\_"},
                                                     {'`', "\\`"},   {'[', "\\["}, {'<', "\\<"}, {'&', "\\&"},
                                                     {'$', "\\$"},   {'~', "\\~"}, {'\n', " "},  {'\r', ""}};
    return replaceCharacters(text, escapes);
}

std::string escapeLatex(const std::string& text) {
    static const std::map<char, std::string> escapes{{'\\', "\\textbackslash{}"},
                                                     {'&', "\\&"},
                                                     {'%', "\\%"},
                                                     {'$', "\\$"},
                                                     {'#', "\\#"},
                                                     {'_', "\\_"},
                                                     {'{', "\\{"},
                                                     {'}', "\\}"},
                                                     {'~', "\\textasciitilde{}"},
                                                     {'^', "\\textasciicircum{}"},
                                                     {'<', "\\textless{}"},
                                                     {'>', "\\textgreater{}"},
                                                     {'|', "\\textbar{}"},
                                                     {'[', "{[}"},
                                                     {'*', "{*}"},
                                                     {'\n', " "},
                                                     {'\r', ""}};
    return replaceCharacters(text, escapes);
}

} // namespace

std::string formatCsvLine(const Cells& cells) {
    std::string line;
    for (const std::string& cell : cells) {
        line += &cell == cells.data() ? "" : ",";
        line += cell.find_first_of(",\"\r\n") == std::string::npos
                    ? cell
                    : '"' + replaceCharacters(cell, {{'"', "\"\""}}) + '"';
    }
    line += '\n';
    return line;
}

std::string formatCsv(const ReportTable& table) {
    const auto escapeFormula = [](const std::string& cell) {
        const bool isNumeric = cell.find_first_not_of("+-0123456789.%") == std::string::npos;
        return cell.find_first_of("=+-@\t\r") == 0 && !isNumeric ? '\'' + cell : cell;
    };
    std::string text = formatCsvLine(transformCells(table.header, escapeFormula));
    for (const Cells& row : table.rows) {
        text += formatCsvLine(transformCells(row, escapeFormula));
    }
    return text;
}

std::string formatMarkdown(const ReportTable& table) {
    std::vector<Cells> lines{transformCells(table.header, escapeMarkdown), Cells(table.header.size(), "---")};
    for (const Cells& row : table.rows) {
        lines.push_back(transformCells(row, escapeMarkdown));
    }
    for (std::size_t column = 0; column < table.header.size(); ++column) {
        std::size_t width = 0;
        for (const Cells& line : lines) {
            width = std::max(width, countCodePoints(line[column]));
        }
        for (Cells& line : lines) {
            line[column].append(width - countCodePoints(line[column]), &line == &lines[1] ? '-' : ' ');
        }
    }
    std::string text = "### " + escapeMarkdown(table.title) + "\n\n";
    for (const Cells& line : lines) {
        text += "| " + joinStrings(line, " | ") + " |\n";
    }
    return table.note.empty() ? text : text + '\n' + escapeMarkdown(table.note) + '\n';
}

std::string formatLatex(const ReportTable& table) {
    const auto formatRow = [](const Cells& cells) {
        return joinStrings(transformCells(cells, escapeLatex), " & ") + " \\\\\n";
    };
    std::string text = std::format(
        "\\begin{{table}}[htbp]\n\\centering\\footnotesize\n\\caption{{{}. {}}}\n\\begin{{tabular}}{{l{}}}\n\\hline\n",
        escapeLatex(table.title), escapeLatex(table.note), std::string(table.header.size() - 1, 'r'));
    text += formatRow(table.header) + "\\hline\n";
    for (const Cells& row : table.rows) {
        text += formatRow(row);
    }
    return text + "\\hline\n\\end{tabular}\n\\end{table}\n";
}

std::string escapeHtml(std::string_view text) {
    return replaceCharacters(text, {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}});
}

std::string formatHtml(const ReportTable& table) {
    std::string text = "<h2>" + escapeHtml(table.title) + "</h2>\n<table>\n<tr><th>" +
                       joinStrings(transformCells(table.header, escapeHtml), "</th><th>") + "</th></tr>\n";
    for (const Cells& row : table.rows) {
        text += "<tr><td>" + joinStrings(transformCells(row, escapeHtml), "</td><td>") + "</td></tr>\n";
    }
    return text + "</table>\n<p>" + escapeHtml(table.note) + "</p>\n";
}

} // namespace goeswith
