#pragma once

#include "ui/common/card_view.h"
#include "ui/common/session.h"

class QLabel;

namespace goeswith {

/// Shows why an item is recommended: a text, and cards of the items that the explanation refers to.
class ExplanationView : public QWidget {
    Q_OBJECT

public:
    explicit ExplanationView(Session& session);

    /// For a complement of a seed item.
    void showItemExplanation(ItemIndex item, const Explanation& explanation);
    /// For a recommendation to a customer.
    void showCustomerExplanation(ItemIndex item, const CustomerExplanation& explanation);
    void clear() { setContent({}, {}, {}); }

private:
    void setContent(const QString& heading, const QString& text, std::vector<Card> cards);

    Session& session_;
    QLabel* headingLabel_;
    QLabel* textLabel_;
    CardView* cardView_;
};

} // namespace goeswith
