# The WebAssembly module. Any other compiler only compiles the glue, which lets clang-tidy check it.
set(sources bake_calls.cpp calls.generated.cpp debris_calls.cpp exports.cpp from_js.cpp landscape.cpp lockstep_calls.cpp
            net_calls.cpp reader_calls.cpp samples.cpp scene_calls.cpp system_errors.cpp terrain_calls.cpp to_js.cpp
            value.cpp world_calls.cpp zstd.cpp)
if(EMSCRIPTEN)
  add_executable(isohull_js ${sources})
  set_target_properties(isohull_js PROPERTIES OUTPUT_NAME isohull SUFFIX .wasm)
  set_target_properties(isohull isohull_base isohull_store isohull_kernels_sse2
                        PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  # src/runtime.ts takes the place of Emscripten's JavaScript, and supplies the undefined symbols.
  target_link_options(isohull_js PRIVATE --no-entry -sSTANDALONE_WASM -sSTRICT -sERROR_ON_UNDEFINED_SYMBOLS=0
                      -sALLOW_MEMORY_GROWTH -Wl,--stack-first,--strip-debug
                      -Wl,--export=emscripten_stack_get_current,--export=_emscripten_stack_restore)
  # Higher levels give Binaryen flags that conda-forge's is too old for, so tools/web.sh runs it by itself.
  # With -flto, Emscripten would take longer over its own libraries. The linker optimises our code without it.
  target_link_options(isohull_js PRIVATE -O1 -sASSERTIONS=0 -fno-lto)
  # For a smaller download. Data above the stack has shorter addresses while it ends under 1 MB. The threshold cancels
  # LLVM's bonus for inlining a function into its only caller, because gzip finds little to share in the result.
  target_link_options(isohull_js PRIVATE -sMALLOC=emmalloc -sSTACK_SIZE=896KB -Wl,-mllvm,-inline-threshold=-15000)
  # system_errors.cpp says why.
  target_link_options(isohull_js PRIVATE -Wl,--wrap=_ZNSt3__220__throw_system_errorEiPKc)
else()
  add_library(isohull_js OBJECT ${sources})
endif()
isohull_compile_options(isohull_js)
set_target_properties(isohull_js PROPERTIES UNITY_BUILD ${ISOHULL_UNITY} UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(isohull_js PRIVATE isohull::store)
