#pragma once

#include "core/report/report.h"

namespace goeswith {

// These functions render `figure` and return the bytes of a file. They need a QGuiApplication for its fonts, but no
// display.

std::string encodeSvg(const Figure& figure);
std::string encodePdf(const Figure& figure);
std::string encodePng(const Figure& figure);

} // namespace goeswith
