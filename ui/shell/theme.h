#pragma once

namespace goeswith {

/// Sets the application's style, font and icon, and applies the system's color scheme now and whenever it changes.
void followSystemTheme();
/// Sets the application's palette and style sheet.
void applyTheme(bool isDark);

} // namespace goeswith
