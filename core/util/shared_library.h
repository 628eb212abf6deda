#pragma once

namespace goeswith {

/// Loads `library` from the executable's run path with RTLD_LOCAL, and returns the address of `symbol`. The library
/// is never unloaded. Throws std::runtime_error with the dynamic loader's message on failure.
void* loadSymbol(const char* library, const char* symbol);

/// Loads a run-time module and returns its implementation of the abstract class `Interface`.
/// `entryPoint` names a function of `library` that is declared as `extern "C" const Interface* entryPoint()`.
template <class Interface>
const Interface& loadModule(const char* library, const char* entryPoint) {
    return *reinterpret_cast<const Interface* (*)()>(loadSymbol(library, entryPoint))();
}

} // namespace goeswith
