#include "core/util/error.h"
#include "database/formats/table_reader.h"

#include <QMap>
#include <QXmlStreamReader>

#include <algorithm>
#include <format>

namespace goeswith {
namespace {

constexpr int maxXmlDepth = 1024;

/// Tracks the number of open elements in `depth`, and limits it, because `xml` keeps each of them in memory.
void updateDepth(const QXmlStreamReader& xml, int& depth) {
    if (xml.isStartElement()) {
        ++depth;
    } else if (xml.isEndElement()) {
        --depth;
    }
    if (depth > maxXmlDepth) {
        throw InputError(std::format("Line {} is nested over {} levels deep.", xml.lineNumber(), maxXmlDepth));
    }
}

/// Reads the current element's text, excluding that of its children.
QString readDirectText(QXmlStreamReader& xml) {
    QString text;
    for (int depth = 1; depth > 0 && !xml.atEnd();) {
        xml.readNext();
        updateDepth(xml, depth);
        text += depth == 1 && xml.isCharacters() ? xml.text() : QStringView();
    }
    return text;
}

/// Reads a <related_product> element into the syntax of text feeds: "relationship_type:identifier_type:identifier".
QString readRelatedProduct(QXmlStreamReader& xml) {
    QMap<QString, QString> parts;
    while (xml.readNextStartElement()) {
        const QString name = xml.name().toString();
        parts[name] = readDirectText(xml).trimmed();
    }
    return parts["relationship_type"] + ':' + parts["identifier_type"] + ':' + parts["identifier"];
}

std::vector<std::string> readFeedItem(QXmlStreamReader& xml, Grid& grid) {
    std::vector<std::string> cells;
    while (xml.readNextStartElement()) {
        const std::string name = xml.name().toString().toStdString();
        std::string& cell = grid.findOrAddNamedCell(cells, name);
        if (name == "related_product") {
            cell += readRelatedProduct(xml).toStdString() + ',';
        } else if (const QString value = readDirectText(xml); cell.empty()) {
            cell = value.toStdString();
        }
    }
    return cells;
}

} // namespace

Grid readXmlFeed(std::string_view bytes) {
    Grid grid;
    QXmlStreamReader xml{QByteArrayView(bytes).toByteArray()};
    for (int depth = 0; !xml.atEnd();) {
        if (xml.readNext() == QXmlStreamReader::StartElement && (xml.name() == u"item" || xml.name() == u"entry")) {
            grid.addNamedRow(readFeedItem(xml, grid));
        } else {
            updateDepth(xml, depth);
        }
    }
    if (xml.hasError()) {
        throw InputError(std::format("Line {}, column {} is not well-formed XML: {} Export the feed again.",
                                     xml.lineNumber(), xml.columnNumber(), xml.errorString().toStdString()));
    }
    if (grid.getRowCount() == 0) {
        throw InputError("The XML file is not a product feed: it has no <item> or <entry> element.");
    }
    return grid;
}

} // namespace goeswith
