#include "ui/compare/wins_dialog.h"

#include "ui/common/card_view.h"
#include "ui/common/table_view.h"
#include "ui/common/widget_factory.h"

#include <QHeaderView>

#include <format>

namespace goeswith {
namespace {

std::vector<Card> makeResultCards(const QueryResult& result) {
    std::vector<Card> cards;
    cards.reserve(result.topItems.size());
    for (const ItemIndex item : result.topItems) {
        cards.push_back({.item = item,
                         .rank = static_cast<int>(cards.size()) + 1,
                         .score = NAN,
                         .isTrueComplement = std::ranges::binary_search(result.query.relevantItems, item)});
    }
    return cards;
}

} // namespace

WinsDialog::WinsDialog(Session& session, const VariantResults& winner, const VariantResults& loser,
                       const std::vector<std::size_t>& queryIndices, QWidget* parent)
    : QDialog(parent), context_(session.getContext()),
      truthView_(new CardView(session.getThumbnails(), CardView::Mode::Strip, "truth")),
      winnerView_(new CardView(session.getThumbnails(), CardView::Mode::Strip, "winnerCards")),
      loserView_(new CardView(session.getThumbnails(), CardView::Mode::Strip, "loserCards")) {
    constexpr int maxTitleLength = 22;
    const Catalog& catalog = context_->getCatalog();
    ReportTable table{.header = {tr("Seed").toStdString(), tr("Target").toStdString(), tr("Lead").toStdString()}};
    for (const std::size_t index : findLargestWins(winner, loser, queryIndices)) {
        const CategoryQuery& query =
            wins_.emplace_back(winner.resultsBySeed.front()[index], loser.resultsBySeed.front()[index])
                .winnerResult.query;
        table.rows.push_back({formatTitle(catalog[query.seedItem]).left(maxTitleLength).toStdString(),
                              catalog.getCategoryName(query.target),
                              std::format("{:.2f}", winner.computeMeanNdcg(index) - loser.computeMeanNdcg(index))});
    }
    auto* winTable = new TableView("wins");
    winTable->setTable(table);
    winTable->setFixedWidth(350);
    winTable->horizontalHeader()->resizeSection(1, 110);

    const QString winnerName = toQString(winner.label);
    const QString loserName = toQString(loser.label);
    QBoxLayout* strips =
        makeColumn({makeLabel(tr("The seed, then its true complements"), "heading"), truthView_,
                    makeLabel(winnerName, "heading"), winnerView_, makeLabel(loserName, "heading"), loserView_, 1});
    strips->setSpacing(2);
    const QString summary = tr("%L1 of %L2 queries where %3 beats %4, by its lead in NDCG@10")
                                .arg(wins_.size())
                                .arg(queryIndices.size())
                                .arg(winnerName, loserName);
    QBoxLayout* layout = makeColumn({makeNoteLabel(summary), makeRow({winTable, strips})});
    layout->setContentsMargins(16, 12, 16, 12);
    setLayout(layout);
    setWindowTitle(tr("Where one run wins"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(1180, 620);

    connect(winTable, &TableView::rowHighlighted, this, [this](int row) { showWin(wins_.at(row)); });
    winTable->selectRow(0);
}

void WinsDialog::showWin(const Win& win) {
    std::vector<Card> truthCards{{.item = win.winnerResult.query.seedItem}};
    for (const ItemIndex item : win.winnerResult.query.relevantItems) {
        truthCards.push_back({.item = item, .isTrueComplement = true});
    }
    truthView_->getModel().setCards(context_, std::move(truthCards));
    winnerView_->getModel().setCards(context_, makeResultCards(win.winnerResult));
    loserView_->getModel().setCards(context_, makeResultCards(win.loserResult));
}

} // namespace goeswith
