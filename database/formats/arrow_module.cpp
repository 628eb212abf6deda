#include "database/formats/arrow_module.h"

#include "core/util/shared_library.h"

namespace goeswith {

const ArrowModule& getArrowModule() {
    static const auto& instance = loadModule<ArrowModule>("libgoeswith_arrow.so", "goeswithGetArrowModule");
    return instance;
}

} // namespace goeswith
