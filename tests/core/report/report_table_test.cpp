#include "core/report/report_table.h"

#include <QTest>

namespace goeswith {

class ReportTableTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cellsAreEscapedInEveryFormat() {
        const ReportTable table{"name", "Title", "", {"Run", "Change"}, {{"=a&b_c 5% <i>|", "-3.0%"}}};
        QCOMPARE(formatCsv(table), "Run,Change\n'=a&b_c 5% <i>|,-3.0%\n");
        QVERIFY(formatLatex(table).find(R"(=a\&b\_c 5\% \textless{}i\textgreater{}\textbar{} & -3.0\% \\)") !=
                std::string::npos);
        QVERIFY(formatHtml(table).contains("<td>=a&amp;b_c 5% &lt;i&gt;|</td>"));
        QVERIFY(formatMarkdown(table).contains(R"(| =a\&b\_c 5% \<i>\| |)"));
    }
};

} // namespace goeswith

QTEST_APPLESS_MAIN(goeswith::ReportTableTest)
#include "report_table_test.moc"
