#pragma once

#include "ui/common/card_view.h"
#include "ui/common/session.h"

namespace goeswith {

/// Gives the cards of `view` a context menu that shows a card's explanation and sets rules on it.
/// If `getSeedItem` returns `noItem`, the menu offers only the rules that apply to every seed.
void installCardMenu(CardView& view, Session& session, const std::function<ItemIndex()>& getSeedItem);

} // namespace goeswith
