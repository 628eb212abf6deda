#pragma once

#include "ui/catalog/catalog_controller.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QTabWidget;

namespace goeswith {

class CardView;
class TableView;

/// Shows the items as cards and as a table, their statistics and problems, and the rows that the last import or
/// download rejected.
class CatalogPage : public QWidget {
    Q_OBJECT

public:
    explicit CatalogPage(Session& session);

private:
    QLayout* makeHeader();
    void selectImageDirectory();
    void showCatalog();
    void showSearchResult(const CatalogSearchResult& result);
    void showProblems(const std::vector<ItemProblem>& problems);
    void showMissingItems();
    void showImportReport(const ImportReport& report);
    void showDownloadReport(const DownloadReport& report);
    /// Opens the tab of `rejectedRows`, or hides it if there are none.
    void showJobReport(const QString& summary, const ReportTable& rejectedRows);

    CatalogController controller_;
    QLabel* summaryLabel_;
    QLabel* reportLabel_;
    QLabel* adviceLabel_;
    QPushButton* fetchButton_;
    QPushButton* retireButton_;
    QPushButton* relinkButton_;
    QTabWidget* tabs_;
    CardView* itemGrid_;
    TableView* itemTable_;
    TableView* statisticsTable_;
    TableView* problemTable_;
    TableView* rejectedRowTable_;
};

} // namespace goeswith
