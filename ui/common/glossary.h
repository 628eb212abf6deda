#pragma once

#include <QString>

namespace goeswith {

/// Returns the definitions of the technical terms in `text`, one on each line, or an empty string if it has none.
QString getGlossaryText(const QString& text);

} // namespace goeswith
