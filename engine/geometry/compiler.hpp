// Hints that compilers spell differently. MinGW knows Microsoft's spellings, so its build checks them.
#pragma once

#include <cstddef>  // MinGW defines its spellings in every standard header.

#ifdef _WIN32
#define ISOHULL_ALWAYS_INLINE __forceinline
#define ISOHULL_NEVER_INLINE __declspec(noinline)
#else
#define ISOHULL_ALWAYS_INLINE [[gnu::always_inline]] inline
#define ISOHULL_NEVER_INLINE [[gnu::noinline]]
#endif
