#pragma once

#include "ui/common/session.h"

namespace goeswith {

struct FindDialogOptions {
    QString title;
    /// Optional. Returns a sentence about the selected item, and runs on a background thread.
    std::function<std::string(ItemIndex)> describeItem;
    /// The text of the button that calls `onAccepted`.
    QString acceptCaption;
    /// Optional. Without it, the dialog has no button.
    std::function<void(ItemIndex)> onAccepted;
};

/// Opens a window-modal dialog in which the user searches the catalog and selects one item.
void openFindDialog(Session& session, const FindDialogOptions& options, QWidget* parent);

} // namespace goeswith
