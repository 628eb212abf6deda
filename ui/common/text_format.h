#pragma once

#include "core/data/catalog.h"

#include <QString>

namespace goeswith {

inline QString toQString(std::string_view utf8) {
    return QString::fromUtf8(utf8);
}

/// Escapes `plainText` for use as a tooltip, which Qt would otherwise interpret as rich text.
QString makeTooltip(const QString& plainText);
/// Escapes the ampersands of `plainText`, which a button or a menu would otherwise interpret as mnemonics.
QString escapeMnemonics(QString plainText);
/// Converts the first character to upper case.
QString capitalize(QString text);
/// Returns "45 s" below 90 seconds, and otherwise whole minutes, such as "3 min".
QString formatDuration(double seconds);

/// Returns the item's title, or its id if the title is empty. HTML entities are decoded; tags are kept as text.
QString formatTitle(const Item& item);
/// Returns the price with two decimals in the user's locale, or an empty string if it is unknown.
QString formatPrice(const Item& item);

} // namespace goeswith
