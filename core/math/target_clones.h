#pragma once

// GOESWITH_VECTORIZED compiles a function once for each instruction set, and the dynamic loader selects the version
// for the CPU. It is disabled under ThreadSanitizer, because the selection runs before that runtime is initialized.
#if defined(__x86_64__) && defined(__linux__) && !defined(__SANITIZE_THREAD__)
#define GOESWITH_VECTORIZED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define GOESWITH_VECTORIZED
#endif
