#pragma once

#include <filesystem>

namespace goeswith {

using Path = std::filesystem::path;

} // namespace goeswith
