#include "database/formats/xlsx_writer.h"

#include "core/util/error.h"
#include "database/formats/zip_archive.h"

#include <format>

namespace goeswith {
namespace {

constexpr auto xmlDeclaration = R"(<?xml version="1.0" encoding="UTF-8" standalone="yes"?>)";

std::string makeRelationshipXml(const std::string& type, const std::string& target) {
    return xmlDeclaration +
           (R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="rId1" )"
            R"(Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/)" +
            type) +
           R"(" Target=")" + target + R"("/></Relationships>)";
}

void appendRowXml(std::string& xml, const std::vector<std::string>& cells) {
    xml += "<row>";
    for (std::string cell : cells) {
        // XML 1.0 cannot represent most control characters.
        std::erase_if(
            cell, [](unsigned char character) { return character < ' ' && character != '\n' && character != '\t'; });
        xml.append(R"(<c t="inlineStr"><is><t>)").append(escapeHtml(cell)).append("</t></is></c>");
    }
    xml += "</row>";
}

} // namespace

void writeXlsx(const Path& file, const ReportTable& table) {
    if (table.rows.size() >= 1U << 20U) {
        throw InputError(
            std::format("The table has {} rows with its header, and an xlsx worksheet holds 1,048,576. Export as CSV.",
                        table.rows.size() + 1));
    }
    const std::string prolog = xmlDeclaration;
    std::string xml =
        prolog + R"(<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>)";
    appendRowXml(xml, table.header);
    for (const auto& cells : table.rows) {
        appendRowXml(xml, cells);
    }
    ZipWriter zip(file);
    zip.addEntry(
        "[Content_Types].xml",
        prolog +
            R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)"
            R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
            R"(<Override PartName="/xl/workbook.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"/>)"
            R"(<Override PartName="/xl/worksheets/sheet1.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml"/></Types>)");
    zip.addEntry("_rels/.rels", makeRelationshipXml("officeDocument", "xl/workbook.xml"));
    zip.addEntry("xl/_rels/workbook.xml.rels", makeRelationshipXml("worksheet", "worksheets/sheet1.xml"));
    zip.addEntry(
        "xl/workbook.xml",
        prolog +
            R"(<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" )"
            R"(xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><sheets><sheet name="Links" sheetId="1" r:id="rId1"/></sheets></workbook>)");
    zip.addEntry("xl/worksheets/sheet1.xml", xml + "</sheetData></worksheet>");
    zip.commit();
}

} // namespace goeswith
