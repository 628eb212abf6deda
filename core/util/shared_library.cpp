#include "core/util/shared_library.h"

#include <dlfcn.h>

#include <stdexcept>

namespace goeswith {

void* loadSymbol(const char* library, const char* symbol) {
    void* handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
    void* address = handle != nullptr ? dlsym(handle, symbol) : nullptr;
    if (address == nullptr) {
        throw std::runtime_error(dlerror());
    }
    return address;
}

} // namespace goeswith
