#include "ui/common/seed_picker.h"

#include "app/services/recommendation/image_search.h"
#include "ui/common/widget_factory.h"

#include <QCheckBox>
#include <QFileDialog>

namespace goeswith {
namespace {

/// Returns those of the best matching images that are in `category`, which may be `noCategory`.
std::vector<ItemIndex> searchImages(const Catalog& catalog, ImageSearch& imageSearch, const std::string& query,
                                    CategoryIndex category) {
    constexpr std::size_t maxResultCount = 300;
    std::vector<ItemIndex> items = imageSearch.searchByText(query, maxResultCount);
    if (category != noCategory) {
        std::erase_if(items, [&](ItemIndex item) { return catalog.getCategory(item) != category; });
    }
    return items;
}

} // namespace

void populateCategories(QComboBox& box, const WorkspaceContext* context) {
    box.clear();
    if (context == nullptr) {
        return;
    }
    const Catalog& catalog = context->getCatalog();
    for (CategoryIndex category = 0; category < catalog.getCategoryCount(); ++category) {
        const QString name = toQString(catalog.getCategoryName(category));
        box.addItem(name, name);
    }
}

SeedPicker::SeedPicker(Session& session, Mode mode)
    : session_(session),
      queryField_(makeLineEdit(mode == Mode::Seed ? tr("Search for a seed") : tr("Search the catalog"), "seedSearch")),
      categoryBox_(makeComboBox(tr("Seed category"), "seedFilter")),
      photoSearchBox_(new QCheckBox(tr("Search what the photos show"))),
      cardView_(new CardView(session.getThumbnails(), CardView::Mode::Tiles, "seedGrid")),
      searchRunner_(session.getErrors().getHandler()) {
    QPushButton* photoButton =
        makeButton(tr("Drop a new photo here, or choose…"), "choosePhoto", [this] { promptForPhoto(); }, "drop");
    photoSearchBox_->hide();
    setLayout(makeColumn({queryField_, photoSearchBox_, categoryBox_, cardView_, photoButton}));
    setFixedWidth(262);
    photoButton->setVisible(mode == Mode::Seed);
    cardView_->setDragEnabled(mode == Mode::AnyItem);

    connect(queryField_, &QLineEdit::textChanged, this, &SeedPicker::search);
    connect(photoSearchBox_, &QCheckBox::toggled, this, &SeedPicker::search);
    connect(categoryBox_, &QComboBox::activated, this, &SeedPicker::search);
    connect(cardView_, &CardView::itemActivated, this, &SeedPicker::itemSelected);
    connect(&session.getWorkspace(), &WorkspaceController::workspaceChanged, this, &SeedPicker::reset);
    reset();
}

void SeedPicker::promptForPhoto() {
    const QString file = QFileDialog::getOpenFileName(
        this, tr("A product photo"), {}, tr("Photos (%1)").arg("*.jpg *.jpeg *.png *.webp *.tif *.tiff *.bmp *.avif"));
    if (!file.isEmpty()) {
        Q_EMIT photoSelected(file);
    }
}

void SeedPicker::reset() {
    const QString previousCategory = categoryBox_->currentData().toString();
    cardView_->getModel().setCards(nullptr, {});
    populateCategories(*categoryBox_, session_.getContext().get());
    categoryBox_->insertItem(0, tr("All categories"));
    categoryBox_->setCurrentIndex(std::max(0, categoryBox_->findData(previousCategory)));
    queryField_->clear();
    search();
}

void SeedPicker::showEvent(QShowEvent*) {
    if (!hasSearched_) {
        search();
    }
}

void SeedPicker::setPhotoSearchAvailable(bool isAvailable) {
    photoSearchBox_->setVisible(isAvailable);
    photoSearchBox_->setChecked(isAvailable && photoSearchBox_->isChecked());
}

void SeedPicker::search() {
    const auto context = session_.getContext();
    hasSearched_ = context && isVisible();
    if (!hasSearched_) {
        searchRunner_.cancel();
        return;
    }
    const std::string query = queryField_->text().trimmed().toStdString();
    const CategoryIndex category = categoryBox_->currentIndex() > 0 ? categoryBox_->currentIndex() - 1 : noCategory;
    const auto imageSearch =
        photoSearchBox_->isChecked() && !query.empty() ? session_.getWorkspace().getImageSearch() : nullptr;
    searchRunner_.start(
        [=] {
            return imageSearch ? searchImages(context->getCatalog(), *imageSearch, query, category)
                               : context->getData().searchItems(query, category);
        },
        [this, context](const std::vector<ItemIndex>& items) {
            cardView_->getModel().setItems(context, items);
            // Builds the text index before the first keystroke needs it.
            searchRunner_.start([context] { return &context->getData().getWordIndex(); }, [](const auto*) {});
        });
}

} // namespace goeswith
