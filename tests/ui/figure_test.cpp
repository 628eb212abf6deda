#include "ui/common/curve_plot.h"

#include <QTest>

#include <cmath>

namespace goeswith {

class FigureTest : public QObject {
    Q_OBJECT

    static Figure::Series makeSeries(const std::vector<double>& values, const std::string& name = {}) {
        Figure::Series series{name, {}};
        for (const double value : values) {
            series.points.push_back({static_cast<double>(series.points.size()), value, value, value});
        }
        return series;
    }

    static QImage renderPlot(const std::vector<Figure::Series>& series) {
        CurvePlot plot("plot");
        plot.resize(600, 300);
        plot.setFigure({.title = "Loss", .xLabel = "Epoch", .series = series});
        return plot.grab().toImage();
    }

    /// Returns the bounding box of the pixels in `region` that have the color of series `seriesIndex`.
    static QRect findSeriesBounds(std::size_t seriesIndex, const QImage& image, const QRect& region) {
        QRect bounds;
        for (int y = region.top(); y <= region.bottom(); ++y) {
            for (int x = region.left(); x <= region.right(); ++x) {
                if (image.pixelColor(x, y) == QColor(getSeriesColor(seriesIndex))) {
                    bounds |= QRect(x, y, 1, 1);
                }
            }
        }
        return bounds;
    }

private Q_SLOTS:
    void lineFillsPlotAtAnyScale() {
        for (const double scale : {0.001, 1.0, 1e12}) {
            const QImage image = renderPlot({makeSeries({4 * scale, 3 * scale, 2 * scale, scale, 0})});
            const QRect fullBounds = findSeriesBounds(0, image, image.rect());
            QCOMPARE_GT(fullBounds.width(), 500);
            QCOMPARE_GT(fullBounds.height(), 180);
            QCOMPARE(findSeriesBounds(0, image, {0, 0, 200, 300}).top(), fullBounds.top());
            QCOMPARE(findSeriesBounds(0, image, {400, 0, 200, 300}).bottom(), fullBounds.bottom());
        }
    }

    void nonFiniteValuesAreSkipped() {
        QCOMPARE(renderPlot({makeSeries({3, 1, NAN, INFINITY})}), renderPlot({makeSeries({3, 1})}));
        QCOMPARE(renderPlot({makeSeries({NAN})}), renderPlot({}));
    }

    void singlePointIsCentered() {
        for (const double value : {0.3655, -7.0, 1e20}) {
            const QImage image = renderPlot({{"", {{1, value, value, value}}}});
            QVERIFY(QRect(250, 100, 150, 80).contains(findSeriesBounds(0, image, image.rect())));
        }
    }

    void legendWithManySeriesLeavesRoomForPlot() {
        std::vector seriesList(25, makeSeries({}, std::string(200, 'x')));
        seriesList.front() = makeSeries({0, 1}, "first");
        const QImage image = renderPlot(seriesList);
        QCOMPARE_GT(findSeriesBounds(0, image, {0, 0, 400, 300}).width(), 300);
        QCOMPARE_GT(findSeriesBounds(1, image, {400, 0, 200, 300}).width(), 50);
    }
};

} // namespace goeswith

QTEST_MAIN(goeswith::FigureTest)
#include "figure_test.moc"
