find_package(xsimd REQUIRED) # No version: xsimd's own check rejects every other major version.
find_package(Boost REQUIRED) # Headers only.
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

add_library(isohull
  geometry/digest.cpp
  geometry/geometry.cpp
  geometry/real_predicates.cpp
  geometry/status.cpp
  geometry/vertex_grid.cpp
  simd/dispatch.cpp
  simd/scalar_kernels.cpp
  exec/crew.cpp
  exec/executor.cpp
  exec/profiler.cpp
  exec/task_graph.cpp
  trace/march.cpp
  trace/nest.cpp
  trace/stitch.cpp
  trace/straight_runs.cpp
  trace/survey.cpp
  simplify/douglas_peucker.cpp
  simplify/draft.cpp
  simplify/floors.cpp
  simplify/hull_tree.cpp
  simplify/obstacles.cpp
  simplify/pocket.cpp
  simplify/repair.cpp
  simplify/simplify_points.cpp
  convex/decompose.cpp
  convex/delaunay.cpp
  convex/make_polygon.cpp
  convex/point_hull.cpp
  convex/ring_hull.cpp
  convex/sweep.cpp
  convex/tile_solid.cpp
  fit/chains.cpp
  fit/fitter.cpp
  fit/linked_outlines.cpp
  fit/mass.cpp
  fit/physics.cpp
  bake/engine.cpp
  bake/per_tile_bake.cpp
  bake/request.cpp
  bake/ring_group.cpp
  bake/shape_batch.cpp
  bake/sprite.cpp
  bake/tile_baker.cpp
  bake/tile_choice.cpp
  bake/whole_bake.cpp
  bake/whole_shapes.cpp
  tiles/history.cpp
  tiles/layout.cpp
  tiles/sample_store.cpp
  tiles/tile.cpp
  edit/brush.cpp
  edit/coverage.cpp
  edit/painting.cpp
  shapes/borders.cpp
  shapes/commit_job.cpp
  shapes/shape_store.cpp
  shapes/tile_shapes.cpp
  shapes/tile_window.cpp
  debris/debris.cpp
  debris/islands.cpp
  debris/loose_ground.cpp
  debris/pose.cpp
  debris/severed.cpp
  debris/tile_parts.cpp
  debris/weld.cpp
  query/queries.cpp
  query/room.cpp
  world/committing.cpp
  world/editing.cpp
  world/world.cpp
  generate/generated_tiles.cpp
  generate/landscape.cpp
  generate/noise.cpp
  generate/noise_generator.cpp)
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
