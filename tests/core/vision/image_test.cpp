#include "core/math/matrix.h"
#include "core/vision/image.h"
#include "database/formats/file_io.h"

#include <QTest>

#include <opencv2/imgcodecs.hpp>

namespace goeswith {
namespace {

std::string encodeBytes(const char* extension, const cv::Mat& image) {
    std::vector<uchar> bytes;
    cv::imencode(extension, image, bytes);
    return {bytes.begin(), bytes.end()};
}

Image decodeOrEmpty(const std::string& bytes, int side = 224) {
    return decodeImage(bytes, side).value_or(Image());
}

bool hasColor(const Image& image, int x, int y, std::array<int, 3> rgb) {
    return !image.pixels.empty() &&
           std::ranges::equal(std::span(image.pixels).subspan(3 * (y * image.width + x), 3), rgb,
                              [](int actual, int expected) { return std::abs(actual - expected) < 12; });
}

} // namespace

class ImageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyFormatDecodesToUprightRgb_data() {
        QTest::addColumn<QString>("file");
        for (const char* file :
             {"rotated.jpg", "cmyk.jpg", "rotated-transparent.png", "palette-transparent.png", "transparent.webp"}) {
            QTest::newRow(file) << file;
        }
    }

    /// Each fixture shows red on the left and white on the right.
    void everyFormatDecodesToUprightRgb() {
        const QFETCH(QString, file);
        const Image image = decodeOrEmpty(readFile(Path(GOESWITH_FIXTURES) / file.toStdString()));
        QCOMPARE(QSize(image.width, image.height), QSize(32, 16));
        QVERIFY(hasColor(image, 4, 8, {255, 0, 0}));
        QVERIFY(hasColor(image, 28, 8, {255, 255, 255}));
    }

    void grayscaleAnd16BitPreserveBrightness() {
        QVERIFY(hasColor(decodeOrEmpty(encodeBytes(".png", cv::Mat(4, 4, CV_16UC1, cv::Scalar(32896)))), 0, 0,
                         {128, 128, 128}));
        QVERIFY(hasColor(decodeOrEmpty(encodeBytes(".png", cv::Mat(4, 4, CV_16UC4, cv::Scalar(0, 0, 65535, 32896)))), 0,
                         0, {255, 127, 127}));
    }

    void largeJpegIsDownscaledDuringDecoding() {
        const std::string bytes = encodeBytes(".jpg", cv::Mat(1200, 1600, CV_8UC3, cv::Scalar(9, 9, 9)));
        QCOMPARE(decodeOrEmpty(bytes, 140).height, 300);
        QCOMPARE(decodeOrEmpty(bytes, 400).height, 1200);
    }

    void invalidBytesAreRejected() {
        for (const char* bytes : {"", "<html>", "\xff\xd8\xff"}) {
            QVERIFY(!decodeImage(bytes, 10));
        }
    }

    void similarColorsHaveSimilarFeatures() {
        const auto computeHistogram = [](const cv::Scalar& bgr) {
            return computeColorFeatures(decodeOrEmpty(encodeBytes(".png", cv::Mat(9, 9, CV_8UC3, bgr))));
        };
        const auto red = computeHistogram({20, 20, 200});
        QVERIFY(dot(red, computeHistogram({25, 15, 190})) > 0.9 * dot(red, red));
        QCOMPARE(dot(red, computeHistogram({200, 20, 20})), 0);
    }
};

} // namespace goeswith

QTEST_APPLESS_MAIN(goeswith::ImageTest)
#include "image_test.moc"
