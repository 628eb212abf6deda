#pragma once

#include "core/data/history.h"
#include "core/training/run.h"

#include <QObject>

namespace goeswith {

/// The pages in the order of the navigation bar. The numbers are stored in the application's settings.
enum class Page { Welcome, Explore, Catalog, Train, Compare, Review, Customers, Experiments };

/// Carries requests from one page to another or to the main window, so that no page includes another.
/// The sender emits a signal, and the page that handles the request connects to it.
class Navigator : public QObject {
    Q_OBJECT

public:
    /// Explore's seed item; `noItem` if there is none, or if the seed is an image from outside the catalog.
    ItemIndex getSeedItem() const { return seedItem_; }
    void setSeedItem(ItemIndex item) { seedItem_ = item; }

Q_SIGNALS:
    void pageRequested(goeswith::Page page);
    /// Opens the import dialog with `files`, which may be empty.
    void importRequested(const QStringList& files);
    /// Shows the recommendations of `run` for `customer`.
    void customerRequested(goeswith::CustomerIndex customer, const goeswith::Run& run);
    /// Shows the run of `config`.
    void configRequested(const goeswith::TrainingConfig& config);
    /// Shows `item` as the seed in Explore.
    void seedRequested(goeswith::ItemIndex item);

private:
    ItemIndex seedItem_ = noItem;
};

} // namespace goeswith
