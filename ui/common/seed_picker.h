#pragma once

#include "app/workspace/workspace_context.h"
#include "ui/common/card_view.h"
#include "ui/common/session.h"

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace goeswith {

/// Replaces the entries of `box` with the categories in index order, each with its name as data. `context` may be null.
void populateCategories(QComboBox& box, const WorkspaceContext* context);

/// A grid of the catalog's items, filtered by a search text and a category.
class SeedPicker : public QWidget {
    Q_OBJECT

public:
    enum class Mode {
        /// Adds a button that selects an image file from outside the catalog.
        Seed,
        /// Makes the cards draggable.
        AnyItem
    };

    SeedPicker(Session& session, Mode mode);

    /// Shows the option to match the search text against images, which requires a backbone with a text encoder.
    void setPhotoSearchAvailable(bool isAvailable);

Q_SIGNALS:
    void itemSelected(goeswith::ItemIndex item);
    void photoSelected(const QString& file);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void promptForPhoto();
    void reset();
    void search();

    Session& session_;
    /// False if a search was skipped because the widget was hidden.
    bool hasSearched_ = false;
    QLineEdit* queryField_;
    QComboBox* categoryBox_;
    QCheckBox* photoSearchBox_;
    CardView* cardView_;
    TaskRunner searchRunner_;
};

} // namespace goeswith
