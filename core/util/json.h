#pragma once

#include <nlohmann/json.hpp>

namespace goeswith {

using Json = nlohmann::json;

} // namespace goeswith
