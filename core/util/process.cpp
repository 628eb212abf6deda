#include "core/util/process.h"

#include <cstdlib>

namespace goeswith {

void exitImmediately(int exitStatus) {
    std::_Exit(exitStatus);
}

} // namespace goeswith
