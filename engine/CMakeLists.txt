find_package(xsimd REQUIRED) # No version: xsimd's own check rejects every other major version.
find_package(Boost REQUIRED) # Headers only.
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

# All folders but those of the other two libraries. The back end for threads and the vector kernels come below.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cpp)
list(FILTER sources EXCLUDE REGEX "^(io|store|capi)/|tbb_backend|no_threads|vector_kernels")
add_library(isohull ${sources})
if(ISOHULL_TBB)
  find_package(TBB REQUIRED)
  target_sources(isohull PRIVATE exec/tbb_backend.cpp)
  target_link_libraries(isohull PRIVATE TBB::tbb)
else()
  target_sources(isohull PRIVATE exec/no_threads.cpp)
endif()
isohull_library(isohull isohull)
target_include_directories(isohull SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(isohull PRIVATE $<BUILD_INTERFACE:Boost::headers>)

# Builds the vector kernels for one instruction set. simd/vector_kernels.cpp says why they are always
# optimised and never take part in link-time optimisation.
function(isohull_add_kernels isa)
  set(target isohull_kernels_${isa})
  add_library(${target} OBJECT simd/vector_kernels.cpp)
  isohull_compile_options(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(${target} PRIVATE xsimd)
  target_compile_definitions(${target} PRIVATE ISOHULL_KERNEL_TABLE=${isa}_kernels)
  # Kernels give the same answers with or without fused multiply-adds, which xsimd 8.1 lacks for AVX-512.
  target_compile_options(${target} PRIVATE -O3 -fno-lto "SHELL:-ffp-contract=fast" ${ARGN})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON INTERPROCEDURAL_OPTIMIZATION OFF)
  target_sources(isohull PRIVATE $<TARGET_OBJECTS:${target}>)
  set_property(GLOBAL APPEND PROPERTY ISOHULL_KERNEL_OBJECTS $<TARGET_OBJECTS:${target}>)
endfunction()

if(MSVC)
  message(STATUS "isohull: the vector kernels need GCC or Clang, so this build has only the scalar ones")
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set(avx2_flags -mavx2 -mfma -mbmi -mbmi2)
  isohull_add_kernels(sse2 -mno-sse3)
  isohull_add_kernels(avx2 ${avx2_flags} -mno-avx512f)
  isohull_add_kernels(avx512 ${avx2_flags} -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl)
  # GCC 12 warns about its own AVX-512 header.
  target_compile_options(isohull_kernels_avx512 PRIVATE
                         $<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized -Wno-maybe-uninitialized>)
  target_compile_definitions(isohull PRIVATE ISOHULL_KERNELS_X86)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
  isohull_add_kernels(neon)
  target_compile_definitions(isohull PRIVATE ISOHULL_KERNELS_NEON)
endif()
