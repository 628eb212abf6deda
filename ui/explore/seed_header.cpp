#include "ui/explore/seed_header.h"

#include "ui/common/category_text.h"
#include "ui/common/photo_tile.h"
#include "ui/common/widget_factory.h"

#include <QListWidget>

namespace goeswith {

SeedHeader::SeedHeader(ExploreController& controller)
    : controller_(controller), photoTile_(new PhotoTile(controller.getSession().getThumbnails(), {118, 130})),
      titleLabel_(makeLabel({}, "title")), detailsLabel_(makeLabel({}, "quiet")),
      categorySelector_(makeComboBox(tr("The photo's category"), "photoCategory")), chips_(new QListWidget) {
    titleLabel_->setObjectName("seedTitle");
    titleLabel_->setMinimumWidth(1);
    detailsLabel_->setMinimumWidth(1);
    chips_->setObjectName("chips");
    chips_->setAccessibleName(tr("Target category"));
    chips_->setFlow(QListView::LeftToRight);
    chips_->setWrapping(true);
    chips_->setResizeMode(QListView::Adjust);
    chips_->setSpacing(3);
    chips_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    chips_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    chips_->setFixedHeight(66);
    QBoxLayout* details = makeColumn({titleLabel_, makeRow({detailsLabel_, categorySelector_, 1}), 1, chips_});
    details->setSpacing(2);
    QBoxLayout* layout = makeRow({photoTile_, details});
    layout->setSpacing(14);
    setLayout(layout);
    setFixedHeight(photoTile_->height());

    connect(chips_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* chip) {
        controller_.selectTarget(chip != nullptr ? chip->data(Qt::UserRole).toInt() : noCategory);
    });
    connect(categorySelector_, &QComboBox::activated, &controller, &ExploreController::setImageCategory);
    connect(&controller, &ExploreController::seedChanged, this, &SeedHeader::showSeed);
    connect(&controller, &ExploreController::targetChanged, this, &SeedHeader::showTarget);
}

void SeedHeader::showSeed() {
    const QSignalBlocker blocker(chips_);
    chips_->clear();
    categorySelector_->clear();
    if (!controller_.hasSeed()) {
        return;
    }
    const Catalog& catalog = controller_.getCatalog();
    const Item seed = controller_.getSeed();
    const bool isExternalImage = controller_.getRequest().seedItem == noItem;
    photoTile_->setItem(seed);
    categorySelector_->setVisible(isExternalImage);
    if (isExternalImage) {
        titleLabel_->setText(toQString(Path(seed.image).filename().string()));
        detailsLabel_->setText(tr("A new photo. Its category:  "));
        for (CategoryIndex category = 0; category < catalog.getCategoryCount(); ++category) {
            categorySelector_->addItem(toQString(catalog.getCategoryName(category)));
        }
        categorySelector_->setCurrentIndex(catalog.findCategory(seed.category));
    } else {
        QStringList details{toQString(seed.category), formatPrice(seed),
                            seed.split == DataSplit::Train ? "" : tr("held out of training")};
        details.removeAll("");
        titleLabel_->setText(formatTitle(seed));
        detailsLabel_->setText(details.join("  ·  "));
    }
    populateChips();
    showTarget();
}

void SeedHeader::populateChips() {
    const Catalog& catalog = controller_.getCatalog();
    // A chip shows the last level of its category's path, or the last two levels if that is ambiguous.
    QHash<QString, int> leafCounts;
    for (const TargetCategory& target : controller_.getTargets()) {
        ++leafCounts[abbreviateCategory(catalog.getCategoryName(target.category))];
    }
    auto* publishedChip = new QListWidgetItem(tr("All categories"), chips_);
    publishedChip->setData(Qt::UserRole, noCategory);
    publishedChip->setToolTip(makeTooltip(tr("The list that goes to the shop")));
    for (const TargetCategory& target : controller_.getTargets()) {
        const std::string& path = catalog.getCategoryName(target.category);
        const QString leaf = abbreviateCategory(path);
        auto* chip = new QListWidgetItem(leafCounts[leaf] > 1 ? abbreviateCategory(path, 2) : leaf, chips_);
        chip->setData(Qt::UserRole, target.category);
        chip->setToolTip(makeTooltip(tr("%L1 items, %L2 labels from this category\n%3")
                                         .arg(catalog.getCategoryItems(target.category).size())
                                         .arg(target.labelCount)
                                         .arg(toQString(path))));
        if (target.labelCount == 0) {
            chip->setForeground(palette().placeholderText());
        }
    }
}

void SeedHeader::showTarget() {
    for (int row = 0; row < chips_->count(); ++row) {
        if (chips_->item(row)->data(Qt::UserRole).toInt() == controller_.getRequest().targetCategory &&
            row != chips_->currentRow()) {
            chips_->setCurrentRow(row);
        }
    }
}

} // namespace goeswith
