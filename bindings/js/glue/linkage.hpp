// What crosses the border of the WebAssembly module. Other targets only compile the glue, for clang-tidy.
#pragma once

#ifdef __wasm__
#define ISOHULL_IMPORT(name) extern "C" __attribute__((import_module("isohull"), import_name(#name)))
#define ISOHULL_EXPORT(name) extern "C" __attribute__((export_name(#name)))
#else
#define ISOHULL_IMPORT(name) extern "C"
#define ISOHULL_EXPORT(name) extern "C"
#endif
