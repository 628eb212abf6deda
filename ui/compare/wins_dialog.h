#pragma once

#include "core/report/comparison.h"
#include "ui/common/session.h"

#include <QDialog>

namespace goeswith {

class CardView;

/// Lists the test queries on which one run most outperforms another, and shows both lists for the selected query.
/// It deletes itself when closed.
class WinsDialog : public QDialog {
    Q_OBJECT

public:
    /// Only the queries at `queryIndices` are considered.
    WinsDialog(Session& session, const VariantResults& winner, const VariantResults& loser,
               const std::vector<std::size_t>& queryIndices, QWidget* parent);

private:
    struct Win {
        QueryResult winnerResult;
        QueryResult loserResult;
    };

    void showWin(const Win& win);

    std::shared_ptr<const WorkspaceContext> context_;
    std::vector<Win> wins_;
    CardView* truthView_;
    CardView* winnerView_;
    CardView* loserView_;
};

} // namespace goeswith
