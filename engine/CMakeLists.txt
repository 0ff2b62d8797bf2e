isohull_need(xsimd/xsimd.hpp libxsimd-dev xsimd) # No version: xsimd's own check rejects every other major version.
isohull_need(boost/multiprecision/cpp_int.hpp libboost-dev Boost) # Headers only.
isohull_need_header(xxhash.h libxxhash-dev XXHASH_INCLUDE_DIR)
if(ISOHULL_TBB)
  isohull_need("oneTBB (unless ISOHULL_TBB is OFF)" libtbb-dev TBB)
endif()
isohull_stop_if_missing(isohull)

# The base is all that the program calls, so that it need not wait for what only games do. If the program comes to need a
# file of `for_games`, take it off that list. The back end for threads and the vector kernels are added below.
isohull_sources_in(bake_sources geometry simd exec trace style simplify convex fit points bake pixels)
isohull_sources_in(world_sources tiles edit shapes debris query world recipe generate)
list(FILTER bake_sources EXCLUDE REGEX "vector_kernels")
set(sources ${bake_sources} ${world_sources})
set(for_games bake/sprite.cpp bake/weigh.cpp debris/breaking.cpp fit/chain_edges.cpp fit/corner_ramps.cpp
              fit/material_table.cpp fit/patches.cpp fit/physics.cpp fit/splices.cpp query/surface.cpp)
list(REMOVE_ITEM sources ${for_games})
list(FILTER sources EXCLUDE REGEX "tbb_backend|no_threads|x86_features")
add_library(isohull_base OBJECT ${sources})
isohull_sources_in(physics_sources physics)
add_library(isohull ${physics_sources} ${for_games} $<TARGET_OBJECTS:isohull_base>)
if(ISOHULL_TBB)
  target_sources(isohull_base PRIVATE exec/tbb_backend.cpp)
  target_link_libraries(isohull_base PRIVATE TBB::tbb)
  target_link_libraries(isohull PRIVATE TBB::tbb)
else()
  target_sources(isohull_base PRIVATE exec/no_threads.cpp)
endif()
isohull_library_code(isohull_base)
isohull_library(isohull isohull)
isohull_large_unit(bakes ${bake_sources})
isohull_large_unit(worlds ${world_sources})
set_source_files_properties(${for_games} PROPERTIES UNITY_GROUP for_games)
isohull_large_unit(physics ${physics_sources} ${for_games})
target_include_directories(isohull_base SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(isohull_base PRIVATE Boost::headers)
target_link_libraries(isohull PRIVATE $<BUILD_INTERFACE:Boost::headers>)

# A universal build for Apple's systems compiles each file once for each processor. This sets `variable` to flags that
# then apply only to one of them.
function(isohull_flags_for processor variable)
  set(flags ${ARGN})
  if(processor_count GREATER 1)
    list(TRANSFORM flags PREPEND "SHELL:-Xarch_${processor} ")
  endif()
  set(${variable} ${flags} PARENT_SCOPE)
endfunction()

# Tells the base that it has kernels of this family.
function(isohull_use_kernels processor family)
  isohull_flags_for(${processor} flags -DISOHULL_KERNELS_${family})
  target_compile_options(isohull_base PRIVATE ${flags})
endfunction()

# Builds the vector kernels for one instruction set. simd/vector_kernels.cpp says why they are always
# optimised and never take part in link-time optimisation.
function(isohull_add_kernels processor isa)
  set(target isohull_kernels_${isa})
  add_library(${target} OBJECT simd/vector_kernels.cpp)
  isohull_compile_options(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(${target} PRIVATE xsimd Boost::headers)
  isohull_flags_for(${processor} flags -DISOHULL_KERNEL_TABLE=${isa}_kernels ${ARGN})
  if(MSVC) # /Zc:inline drops the copies of functions that were inlined everywhere.
    target_compile_options(${target} PRIVATE /O2 /Ob2 /Zc:inline ${flags})
  else()
    # Kernels give the same answers with or without fused multiply-adds, which xsimd 8.1 lacks for AVX-512.
    target_compile_options(${target} PRIVATE -O3 -fno-lto "SHELL:-ffp-contract=fast" ${flags})
  endif()
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON INTERPROCEDURAL_OPTIMIZATION OFF)
  target_sources(isohull PRIVATE $<TARGET_OBJECTS:${target}>)
  set_property(GLOBAL APPEND PROPERTY ISOHULL_KERNEL_OBJECTS $<TARGET_OBJECTS:${target}>)
endfunction()

if(MSVC)
  # Its checks of debug builds cannot be combined with optimisation. This holds for this folder only.
  string(REPLACE "/RTC1" "" CMAKE_CXX_FLAGS_DEBUG "${CMAKE_CXX_FLAGS_DEBUG}")
  set(processors ${CMAKE_CXX_COMPILER_ARCHITECTURE_ID}) # The usual variable names the host's.
elseif(APPLE AND CMAKE_OSX_ARCHITECTURES)
  set(processors ${CMAKE_OSX_ARCHITECTURES})
else()
  set(processors ${CMAKE_SYSTEM_PROCESSOR})
endif()
list(LENGTH processors processor_count)

if(EMSCRIPTEN)
  isohull_add_kernels(wasm sse2 -msimd128 -msse4.1) # Emscripten translates these intrinsics to WebAssembly's.
  isohull_use_kernels(wasm WASM)
  # The rest is optimised for size, but these loops must be vectorised.
  set_source_files_properties(pixels/channels.cpp PROPERTIES COMPILE_OPTIONS -O2)
elseif(processors MATCHES "(^|;)(x86_64|AMD64|amd64|x64)(;|$)")
  if(MSVC)
    # Unlike clang-cl, it has no macro for SSE2, which every x86-64 has.
    set(cl_flags $<$<CXX_COMPILER_ID:MSVC>:/D__SSE2__> $<$<CXX_COMPILER_ID:MSVC>:/GL->)
    isohull_add_kernels(x86_64 sse2 ${cl_flags})
    isohull_add_kernels(x86_64 avx2 ${cl_flags} /arch:AVX2)
    isohull_add_kernels(x86_64 avx512 ${cl_flags} /arch:AVX512)
  else()
    set(avx2_flags -mavx2 -mfma -mbmi -mbmi2)
    if(WIN32 AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
      # There GCC aligns the stack to 16 bytes, yet spills wider registers as if to their size (its bug 54412).
      list(APPEND avx2_flags -Wa,-muse-unaligned-vector-move)
    endif()
    isohull_add_kernels(x86_64 sse2 -mno-sse3)
    isohull_add_kernels(x86_64 avx2 ${avx2_flags} -mno-avx512f)
    isohull_add_kernels(x86_64 avx512 ${avx2_flags} -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl)
  endif()
  target_sources(isohull_base PRIVATE simd/x86_features.cpp)
  # GCC and Clang declare _xgetbv only with this, and never use the instructions unasked.
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
    isohull_flags_for(x86_64 flags -mxsave)
    string(REPLACE "SHELL:" "" flags ${flags}) # The flags of a file are plain text.
    set_source_files_properties(simd/x86_features.cpp PROPERTIES COMPILE_FLAGS ${flags})
  endif()
  # GCC 12 warns about its own AVX-512 header.
  target_compile_options(isohull_kernels_avx512 PRIVATE
                         $<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized -Wno-maybe-uninitialized>)
  isohull_use_kernels(x86_64 X86)
endif()
if(processors MATCHES "(^|;)(aarch64|arm64|ARM64)(;|$)" AND NOT CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
  isohull_add_kernels(arm64 neon)
  isohull_use_kernels(arm64 NEON)
endif()

if(ISOHULL_IO OR ISOHULL_TOOLS OR ISOHULL_SANDBOX OR ISOHULL_BENCHMARKS OR ISOHULL_PYTHON)
  include(Io.cmake)
elseif(ISOHULL_STORE OR ISOHULL_C OR ISOHULL_JAVASCRIPT)
  include(Store.cmake)
endif()
# Without isohull::io, the C API and the Godot add-on still read the JSON of atlases and recipes.
if((ISOHULL_C OR ISOHULL_GODOT_HEADERS) AND NOT TARGET isohull_io)
  isohull_need(nlohmann/json.hpp nlohmann-json3-dev nlohmann_json)
  isohull_stop_if_missing(isohull::c)
  add_library(isohull_json OBJECT text/atlas_document.cpp text/json_file.cpp text/quoting.cpp
                                  text/recipe_document.cpp)
  isohull_library_code(isohull_json)
  target_link_libraries(isohull_json PRIVATE nlohmann_json::nlohmann_json)
  set_target_properties(isohull_json PROPERTIES CXX_VISIBILITY_PRESET hidden)
endif()
