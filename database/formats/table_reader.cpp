#include "database/formats/table_reader.h"

#include "core/util/error.h"
#include "core/util/strings.h"
#include "database/formats/arrow_module.h"

#include <QStringDecoder>

#include <simdjson.h>

#include <format>

namespace goeswith {
namespace {

enum class FileKind { Parquet, Xlsx, MovieLens, XmlFeed, Text };

FileKind detectFileKind(const Path& file, std::string_view bytes) {
    if (bytes.starts_with("PAR1")) {
        return FileKind::Parquet;
    }
    if (bytes.starts_with("PK\3\4")) {
        return FileKind::Xlsx;
    }
    if (isMovieLensFile(file, bytes)) {
        return FileKind::MovieLens;
    }
    const std::string_view text = stripByteOrderMark(bytes);
    if (text.starts_with("<?xml") || text.starts_with("<rss") || text.starts_with("<feed")) {
        return FileKind::XmlFeed;
    }
    return FileKind::Text;
}

void validateTableSize(std::uintmax_t byteCount) {
    if (byteCount > maxTableByteCount) {
        throw InputError("The table is over the limit of 1 GB. Import it in parts.");
    }
}

std::string readDecompressed(const Path& file) {
    std::string bytes;
    if (std::filesystem::is_regular_file(file)) {
        validateTableSize(std::filesystem::file_size(file));
        bytes.reserve(std::filesystem::file_size(file));
    }
    getArrowModule().readBlocks(file, 1 << 20, [&](std::string_view block) {
        validateTableSize(bytes.size() + block.size());
        bytes += block;
        return true;
    });
    return bytes;
}

/// Decodes `bytes` as their byte order mark indicates, or as UTF-8. Rejects invalid sequences and NUL characters.
std::string convertToUtf8(std::string_view bytes) {
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8),
                           QStringConverter::Flag::Stateless);
    const QString text = decoder(bytes);
    const qsizetype errorOffset = text.indexOf(decoder.hasError() ? QChar(QChar::ReplacementCharacter) : QChar());
    if (errorOffset >= 0) {
        throw InputError(std::format("Row {} is not UTF-8 text. Save the table as CSV in UTF-8, or as xlsx.",
                                     QStringView(text).first(errorOffset).count(u'\n') + 1));
    }
    return text.toStdString();
}

bool isJsonTable(std::string_view text) {
    text = trimWhitespace(text);
    return text.starts_with('{') || (text.starts_with('[') && trimWhitespace(text.substr(1)).starts_with('{'));
}

} // namespace

std::string_view stripByteOrderMark(std::string_view text) {
    return trimWhitespace(text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0));
}

Grid readGrid(const Path& file, const HeaderScorer& scoreHeader) {
    std::string bytes = readDecompressed(file);
    switch (detectFileKind(file, bytes)) {
    case FileKind::Parquet:
        return getArrowModule().readParquetTable(bytes);
    case FileKind::Xlsx:
        return readXlsx(file, scoreHeader);
    case FileKind::MovieLens:
        return readMovieLens(file, bytes);
    case FileKind::XmlFeed:
        return readXmlFeed(stripByteOrderMark(bytes));
    case FileKind::Text:
        break;
    }
    if (bytes.starts_with('\xef') || bytes.contains('\0') || !simdjson::validate_utf8(bytes)) {
        bytes = convertToUtf8(bytes);
    }
    return isJsonTable(bytes) ? readJson(bytes) : readCsv(bytes, scoreHeader);
}

} // namespace goeswith
