#pragma once

// Compiles a plain loop once for each instruction set; the loader picks the best that the
// processor has. Arm64 always has NEON, so one version serves there.
#if defined(__x86_64__) && defined(__gnu_linux__) && !defined(__clang__)
#define FANO_VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define FANO_VECTORISED
#endif
