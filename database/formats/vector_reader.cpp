#include "database/formats/vector_reader.h"

#include "core/util/error.h"
#include "core/util/mapped_file.h"
#include "database/formats/arrow_module.h"

#include <QRegularExpression>

#include <cmath>
#include <cstring>
#include <format>

namespace goeswith {
namespace {

/// Converts the bits of an IEEE 754 binary16 number.
float convertHalfToFloat(std::uint16_t bits) {
    const int exponent = (bits >> 10) & 0x1f;
    const int fraction = bits & 0x3ff;
    float magnitude = 0;
    if (exponent == 0) {
        magnitude = std::ldexp(static_cast<float>(fraction), -24);
    } else if (exponent == 0x1f) {
        magnitude = fraction == 0 ? INFINITY : NAN;
    } else {
        magnitude = std::ldexp(static_cast<float>(fraction + 0x400), exponent - 25);
    }
    return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

template <class Value>
Value loadUnaligned(const char* bytes) {
    Value value{};
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

float readNpyElement(const char* bytes, std::size_t elementByteCount) {
    if (elementByteCount == sizeof(float)) {
        return loadUnaligned<float>(bytes);
    }
    if (elementByteCount == sizeof(double)) {
        return static_cast<float>(loadUnaligned<double>(bytes));
    }
    return convertHalfToFloat(loadUnaligned<std::uint16_t>(bytes));
}

void readNpy(std::string_view bytes, std::span<const std::string> rowIds, const VectorConsumer& consume) {
    // The header is a Python dictionary literal that follows 10 bytes of binary fields and ends with a newline.
    const std::size_t headerEnd = bytes.substr(0, 1 << 16).find('\n', 10);
    const QString header = QString::fromLatin1(bytes.substr(0, headerEnd == std::string_view::npos ? 0 : headerEnd));
    const auto shape = QRegularExpression(R"('shape': *\((\d{1,9}), *(\d{1,9}),?\))").match(header);
    const std::size_t elementByteCount =
        QRegularExpression("'descr': *'<f([248])'").match(header).captured(1).toULong();
    if (!shape.hasMatch() || elementByteCount == 0) {
        throw InputError("The array is not a matrix of 16-, 32- or 64-bit floats.");
    }
    const std::size_t rowCount = shape.captured(1).toULong();
    const std::size_t columnCount = shape.captured(2).toULong();
    if (rowCount != rowIds.size()) {
        throw InputError(std::format("The array has {} rows, and the items table has {}.", rowCount, rowIds.size()));
    }
    const std::string_view data = bytes.substr(headerEnd + 1);
    if (const std::size_t expectedByteCount = rowCount * columnCount * elementByteCount;
        data.size() < expectedByteCount) {
        throw InputError(
            std::format("The array is truncated: it has {} bytes; expected {}.", data.size(), expectedByteCount));
    }
    const bool isColumnMajor = header.contains("'fortran_order': True");
    std::vector<float> vector(columnCount);
    for (std::size_t row = 0; row < rowCount; ++row) {
        for (std::size_t column = 0; column < columnCount; ++column) {
            const std::size_t index = isColumnMajor ? column * rowCount + row : row * columnCount + column;
            vector[column] = readNpyElement(&data[index * elementByteCount], elementByteCount);
        }
        consume(rowIds[row], vector);
    }
}

void readParquetVectors(std::string_view bytes, const ColumnMapping& columnMapping, const VectorConsumer& consume) {
    const auto findColumn = [&](const std::vector<std::string>& header, const std::string& canonicalName) {
        const std::string& sourceName =
            columnMapping.contains(canonicalName) ? columnMapping.at(canonicalName) : canonicalName;
        const auto found = std::ranges::find(header, normalizeColumnName(sourceName), normalizeColumnName);
        if (found == header.end()) {
            throw InputError(std::format("The table has no column \"{}\". Map one with --column {}=THEIRS.", sourceName,
                                         canonicalName));
        }
        return static_cast<std::size_t>(found - header.begin());
    };
    getArrowModule().readParquetVectors(bytes, findColumn, consume);
}

MappedFile mapInputFile(const Path& file) {
    try {
        return MappedFile(file);
    } catch (const std::system_error& error) {
        throw InputError(error.code().message() + '.');
    }
}

} // namespace

void readVectorFile(const Path& file, const ColumnMapping& columnMapping, std::span<const std::string> npyRowIds,
                    const VectorConsumer& consume) {
    try {
        const MappedFile mapping = mapInputFile(file);
        const std::string_view bytes(mapping.getBytes());
        if (!bytes.starts_with("\x93NUMPY")) {
            readParquetVectors(bytes, columnMapping, consume);
        } else if (npyRowIds.empty()) {
            throw InputError("A .npy file takes its ids from the rows of an items table. Import the two together.");
        } else {
            readNpy(bytes, npyRowIds, consume);
        }
    } catch (const InputError& error) {
        throw InputError(std::format("{}: {}", file.string(), error.what()));
    }
}

} // namespace goeswith
