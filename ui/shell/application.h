#pragma once

namespace goeswith {

/// Creates the QApplication and the main window, and runs the event loop until the window closes. `workspace` is a
/// directory or a pack file to open, or an empty string to restore the last session. Returns the exit status.
int runWindow(int argumentCount, char** arguments, const char* workspace);

} // namespace goeswith
