#include "core/serialization/safetensors_file.h"
#include "core/util/error.h"
#include "core/util/mapped_file.h"
#include "tests/support/test_environment.h"

#include <QTest>

#include <array>

namespace goeswith {
namespace {

/// Single quotes in `header` stand for double quotes, since moc cannot parse JSON in raw string literals.
std::string makeFileBytes(std::string header, const std::string& data) {
    std::ranges::replace(header, '\'', '"');
    const std::uint64_t headerSize = header.size();
    return std::string(reinterpret_cast<const char*>(&headerSize), sizeof headerSize) + header + data;
}

using AlignedBytes = std::vector<char, CacheLineAllocator<char>>;

std::shared_ptr<AlignedBytes> writeAlignedBytes(const SafetensorsFile& file) {
    auto bytes = std::make_shared<AlignedBytes>();
    file.writeAligned([&](std::string_view part) { bytes->append_range(part); });
    return bytes;
}

} // namespace

class SafetensorsFileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// A run's checksum is that of its model file, so these bytes must not change.
    void serializesToStableBytes() {
        SafetensorsFile file(Json{{"version", 1}});
        file.setTensor("b", {1}, std::array{2.0F});
        file.setTensor("a", {1, 1}, std::array{1.0F});
        const std::string expected = makeFileBytes("{'__metadata__':{'goeswith':'{\\'version\\':1}'},"
                                                   "'a':{'data_offsets':[0,4],'dtype':'F32','shape':[1,1]},"
                                                   "'b':{'data_offsets':[4,8],'dtype':'F32','shape':[1]}}",
                                                   std::string("\0\0\x80\x3f\0\0\0\x40", 8));
        QCOMPARE(file.serialize(), expected);
        std::string streamed;
        file.write([&](std::string_view part) { streamed += part; });
        QCOMPARE(streamed, expected);
        QCOMPARE(SafetensorsFile::parse(expected).serialize(), expected);
    }

    void parseSelectsFloatTensorsByPrefix() {
        SafetensorsFile file;
        file.setTensor("text.weight", {2}, std::array{1.0F, 2.0F});
        file.setTensor("vision.weight", {1}, std::array{3.0F});
        file.setArray("text.ids", std::vector{1, 2});
        const SafetensorsFile parsed = SafetensorsFile::parse(file.serialize(), "text.");
        QCOMPARE(parsed.getTensorNames(), std::vector<std::string>{"text.weight"});
        QVERIFY(std::ranges::equal(parsed.getTensorValues("text.weight"), std::array{1.0F, 2.0F}));
        QVERIFY_THROWS_EXCEPTION(InputError, parsed.getTensorValues("vision.weight"));
        QVERIFY_THROWS_EXCEPTION(InputError, parsed.getMatrix("text.weight"));
    }

    void mappedArraysAreAlignedAndReferenceTheFile() {
        SafetensorsFile file;
        file.setArray("bytes", std::vector<std::uint8_t>{1, 2, 3});
        file.setArray("doubles", std::vector{0.5, -1.0});
        file.setArray("empty", std::vector<float>());
        file.setArray("indices", std::vector{7, -8, 9});
        const auto bytes = writeAlignedBytes(file);
        const SafetensorsFile mapped = SafetensorsFile::fromMappedBytes(*bytes, bytes);
        QCOMPARE(mapped.getTensorNames(), file.getTensorNames());
        QVERIFY(std::ranges::equal(mapped.getArray<std::uint8_t>("bytes"), std::array{1, 2, 3}));
        QVERIFY(std::ranges::equal(mapped.getArray<double>("doubles"), std::array{0.5, -1.0}));
        QVERIFY(mapped.getArray<float>("empty").empty());
        const std::span<int> indices = mapped.getArray<int>("indices", 3);
        QVERIFY(std::ranges::equal(indices, std::array{7, -8, 9}));
        QCOMPARE(reinterpret_cast<std::uintptr_t>(indices.data()) % cacheLineSize, 0U);
        indices[0] = 42;
        QCOMPARE(SafetensorsFile::fromMappedBytes(*bytes, bytes).getArray<int>("indices")[0], 42);
    }

    void sparseMatrixRoundTripsThroughMappedFile() {
        SparseMatrix matrix;
        matrix.addRow(std::array<SparseEntry, 2>{{{1, 0.5F}, {4, 2.0F}}});
        matrix.endRow();
        SafetensorsFile file;
        file.setSparseMatrix("matrix", matrix);
        const TemporaryDirectory tempDir;
        const auto mapping =
            std::make_shared<MappedFile>(tempDir.createFile("cache", std::string_view(*writeAlignedBytes(file))));
        const SafetensorsFile mapped = SafetensorsFile::fromMappedBytes(mapping->getBytes(), mapping);
        const SparseMatrixView view = mapped.getSparseView("matrix");
        QCOMPARE(view[0].size(), 2UZ);
        QCOMPARE(view[0][1].column, 4);
        QCOMPARE(view[0][1].value, 2.0F);
        QVERIFY(view[1].empty());
    }

    void getArrayRejectsWrongNameTypeOrCount() {
        SafetensorsFile file;
        file.setArray("indices", std::vector{1, 2});
        QVERIFY_THROWS_EXCEPTION(InputError, file.getArray<int>("other"));
        QVERIFY_THROWS_EXCEPTION(InputError, file.getArray<float>("indices"));
        QVERIFY_THROWS_EXCEPTION(InputError, file.getArray<int>("indices", 3));
    }

    void mappingRejectsMisalignedTensors() {
        SafetensorsFile file;
        file.setArray("a", std::vector<std::uint8_t>{1});
        file.setArray("b", std::vector{1.0});
        const auto bytes = std::make_shared<AlignedBytes>(std::from_range, file.serialize());
        QVERIFY_THROWS_EXCEPTION(InputError, SafetensorsFile::fromMappedBytes(*bytes, bytes));
    }

    void replacingTensorLeavesCopiesUnchanged() {
        SafetensorsFile file;
        file.setTensor("a", {1}, std::array{1.0F});
        const SafetensorsFile copy = file;
        file.setTensor("a", {1}, std::array{2.0F});
        QCOMPARE(copy.getTensorValues("a")[0], 1.0F);
    }

    void parseRejectsMalformedFile_data() {
        QTest::addColumn<QByteArray>("bytes");
        const auto addRow = [](const char* name, const std::string& bytes) {
            QTest::newRow(name) << QByteArray::fromStdString(bytes);
        };
        const auto addTensorRow = [&](const char* name, const std::string& fields) {
            addRow(name, makeFileBytes("{'a':{'dtype':'F32'," + fields + "}}", std::string(8, '\0')));
        };
        addRow("empty", "");
        addRow("truncated header", makeFileBytes("{}", "").substr(0, 9));
        addRow("invalid JSON", makeFileBytes("{", ""));
        addTensorRow("missing shape", "'data_offsets':[0,8]");
        addTensorRow("offsets past the data", "'shape':[3],'data_offsets':[0,12]");
        addTensorRow("reversed offsets", "'shape':[1],'data_offsets':[8,4]");
        addTensorRow("shape mismatch", "'shape':[1],'data_offsets':[0,8]");
        addTensorRow("negative extents", "'shape':[-1,-2],'data_offsets':[0,8]");
        addTensorRow("overflowing shape", "'shape':[1073741824,1073741824,4],'data_offsets':[0,0]");
        const std::string entry = "{'dtype':'F32','shape':[1000],'data_offsets':[0,4000]}";
        addRow("overlapping tensors", makeFileBytes("{'a':" + entry + ",'b':" + entry + "}", std::string(4000, '\0')));
    }

    void parseRejectsMalformedFile() {
        const QFETCH(QByteArray, bytes);
        QVERIFY_THROWS_EXCEPTION(InputError, SafetensorsFile::parse(bytes.toStdString()));
    }
};

} // namespace goeswith

QTEST_APPLESS_MAIN(goeswith::SafetensorsFileTest)
#include "safetensors_file_test.moc"
