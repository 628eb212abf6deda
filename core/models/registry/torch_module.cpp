#include "core/models/registry/torch_module.h"

#include "core/util/shared_library.h"

namespace goeswith {

const TorchModule& getTorchModule() {
    static const auto& module = loadModule<TorchModule>("libgoeswith_torch.so", "goeswithGetTorchModule");
    return module;
}

} // namespace goeswith
