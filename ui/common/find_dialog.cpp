#include "ui/common/find_dialog.h"

#include "ui/common/seed_picker.h"
#include "ui/common/widget_factory.h"

#include <QDialog>

namespace goeswith {
namespace {

class FindDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(FindDialog)

public:
    FindDialog(Session& session, const FindDialogOptions& options, QWidget* parent)
        : QDialog(parent), session_(session), options_(options),
          descriptionLabel_(makeLabel(tr("Search for the item, and click its photo."), "heading")),
          acceptButton_(makeButton(
              options.acceptCaption, "takeItem", [this] { options_.onAccepted(selectedItem_); }, "primary")),
          descriptionRunner_(session.getErrors().getHandler()) {
        auto* picker = new SeedPicker(session, SeedPicker::Mode::AnyItem);
        picker->setFixedSize(600, 400);
        descriptionLabel_->setObjectName("account");
        descriptionLabel_->setWordWrap(true);
        descriptionLabel_->setFixedHeight(40);
        QBoxLayout* footer = makeRow({descriptionLabel_, acceptButton_});
        footer->setStretch(0, 1);
        setUpDialog(*this, options.title, makeColumn({makeLabel(options.title, "title"), picker, footer}));
        acceptButton_->setEnabled(false);
        acceptButton_->setVisible(options.onAccepted != nullptr);
        connect(acceptButton_, &QPushButton::clicked, this, &QDialog::accept);
        connect(&session.getWorkspace(), &WorkspaceController::workspaceChanged, this, &QDialog::reject);
        connect(picker, &SeedPicker::itemSelected, this, &FindDialog::selectItem);
    }

private:
    void selectItem(ItemIndex item) {
        selectedItem_ = item;
        acceptButton_->setEnabled(true);
        const QString title = formatTitle(session_.getContext()->getCatalog()[item]).left(60);
        if (!options_.describeItem) {
            descriptionLabel_->setText(title);
            return;
        }
        descriptionRunner_.start([describeItem = options_.describeItem, item] { return describeItem(item); },
                                 [this, title](const std::string& description) {
                                     descriptionLabel_->setText(tr("%1: %2").arg(title, toQString(description)));
                                 });
    }

    Session& session_;
    FindDialogOptions options_;
    ItemIndex selectedItem_ = noItem;
    QLabel* descriptionLabel_;
    QPushButton* acceptButton_;
    TaskRunner descriptionRunner_;
};

} // namespace

void openFindDialog(Session& session, const FindDialogOptions& options, QWidget* parent) {
    auto* dialog = new FindDialog(session, options, parent);
    dialog->open();
    dialog->findChild<QLineEdit*>()->setFocus();
}

} // namespace goeswith
