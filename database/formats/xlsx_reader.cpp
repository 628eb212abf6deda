// The worksheet XML is parsed directly, because FreeXL reads inline strings, which many exporters write, as empty
// cells.

#include "core/util/error.h"
#include "database/formats/table_reader.h"
#include "database/formats/zip_archive.h"

#include <QXmlStreamReader>

#include <minizip/unzip.h>

#include <format>
#include <utility>

namespace goeswith {
namespace {

constexpr std::size_t maxSheetRowCount = 1 << 20;

[[noreturn]] void throwCorruptWorkbook() {
    throw InputError("The file is a damaged workbook, or a zip archive. Save the table as xlsx or CSV.");
}

/// Calls `visit` for each start element of the archive entry `part`, until it returns false. Does nothing if the entry
/// is missing.
void forEachElement(unzFile archive, const QString& part, const std::function<bool(QXmlStreamReader&)>& visit) {
    if (unzLocateFile(archive, qUtf8Printable(part), 0) != UNZ_OK) {
        return;
    }
    QByteArray bytes;
    readZipEntry(archive, maxTableByteCount, [&](std::string_view block) { bytes.append(block); });
    QXmlStreamReader xml(bytes);
    while (!xml.atEnd() && (xml.readNext() != QXmlStreamReader::StartElement || visit(xml))) {
    }
    if (xml.hasError()) {
        throwCorruptWorkbook();
    }
}

/// Concatenates the values and text runs in the current element, skipping formulas and phonetic hints.
QString readCellText(QXmlStreamReader& xml, int depth = 0) {
    QString text;
    while (xml.readNextStartElement()) {
        if (xml.name() == u"t" || xml.name() == u"v") {
            text += xml.readElementText();
        } else if (depth < 2 && (xml.name() == u"is" || xml.name() == u"r")) {
            text += readCellText(xml, depth + 1);
        } else {
            xml.skipCurrentElement();
        }
    }
    return text.remove("_x000D_");
}

/// The zero-based column index of a cell reference such as "AB12", or `nextColumn` if `reference` has no column.
std::size_t parseColumnIndex(QStringView reference, std::size_t nextColumn) {
    std::size_t number = 0;
    for (const QChar character : reference.left(3)) {
        number = character.isUpper() ? number * 26 + (character.unicode() - 'A' + 1) : number;
    }
    return number > 0 ? number - 1 : nextColumn;
}

std::string readCell(QXmlStreamReader& xml, const QStringList& sharedStrings) {
    const QString type = xml.attributes().value("t").toString();
    const QString value = readCellText(xml);
    if (type == "s") {
        return sharedStrings.value(value.toInt()).toStdString();
    }
    // Numbers are stored with 17 significant digits, but spreadsheet applications display 15.
    const bool isNumber = (type.isEmpty() || type == "n") && value.contains('.');
    return isNumber ? std::format("{:.15g}", value.toDouble()) : value.toStdString();
}

Grid readSheet(unzFile archive, const QString& part, const QStringList& sharedStrings, std::size_t maxRowCount) {
    Grid grid;
    forEachElement(archive, part, [&](QXmlStreamReader& xml) {
        if (xml.name() != u"row") {
            return true;
        }
        const std::size_t number = std::min<std::size_t>(xml.attributes().value("r").toULong(), maxSheetRowCount);
        while (grid.getRowCount() + 1 < number) {
            grid.endRow();
        }
        // The file omits empty cells. Each row gets a trailing empty cell, so that `Table` does not reject a row that
        // has only an id.
        std::size_t nextColumn = 0;
        while (xml.readNextStartElement()) {
            const std::size_t column = parseColumnIndex(xml.attributes().value("r"), nextColumn);
            if (const std::string text = readCell(xml, sharedStrings); !text.empty()) {
                for (; nextColumn < std::min(column, maxColumnCount); ++nextColumn) {
                    grid.addCell({});
                }
                grid.addCell(text);
                ++nextColumn;
            } else if (column == nextColumn) {
                grid.addCell({});
                ++nextColumn;
            }
        }
        grid.addCell({});
        grid.endRow();
        return grid.getRowCount() < maxRowCount;
    });
    return grid;
}

} // namespace

Grid readXlsx(const Path& file, const HeaderScorer& scoreHeader) {
    const std::unique_ptr<void, int (*)(unzFile)> archive(unzOpen64(file.string().c_str()), unzClose);
    if (!archive) {
        throwCorruptWorkbook();
    }
    QStringList sheets;
    forEachElement(archive.get(), "xl/_rels/workbook.xml.rels", [&](QXmlStreamReader& xml) {
        if (const QString target = xml.attributes().value("Target").toString();
            xml.attributes().value("Type").endsWith(u"/worksheet")) {
            sheets << (target.startsWith('/') ? target.mid(1) : "xl/" + target);
        }
        return true;
    });
    if (sheets.isEmpty()) {
        throwCorruptWorkbook();
    }
    sheets.sort();
    QStringList sharedStrings;
    forEachElement(archive.get(), "xl/sharedStrings.xml", [&](QXmlStreamReader& xml) {
        if (xml.name() == u"si") {
            sharedStrings << readCellText(xml);
        }
        return true;
    });
    int bestScore = 0;
    QString bestSheet = sheets.front();
    for (const QString& sheet : sheets) {
        const Grid firstRows = readSheet(archive.get(), sheet, sharedStrings, headerSearchRowCount);
        for (std::size_t row = 0; row < std::min(firstRows.getRowCount(), headerSearchRowCount); ++row) {
            if (const int headerScore = scoreHeader(firstRows.getCells(row)); headerScore > bestScore) {
                bestScore = headerScore;
                bestSheet = sheet;
            }
        }
    }
    return readSheet(archive.get(), bestSheet, sharedStrings, SIZE_MAX);
}

} // namespace goeswith
