// The parts of the full benchmark program.
#pragma once

#include <chrono>

#include "harness.hpp"

namespace isohull::bench {

/// Whole bakes: by instruction set, by thread count, on hard shapes, and their peak memory.
void add_bakes(Workloads& workloads);
/// Each stage alone, by instruction set.
void add_stages(Workloads& workloads);
/// Other libraries on the same work, and the floor that nothing can beat.
void add_peers(Workloads& workloads);

/// Convex decomposition, bakes that are fitted to Box2D, and GEOS on the same rings.
void add_pieces(Workloads& workloads);

/// What outline styles, materials and triangles cost.
void add_extras(Workloads& workloads);

/// Craters and memory in live worlds.
void add_worlds();
/// Cutting, stamping, rescuing and nicking a large piece.
void add_debris();
/// What a crater costs `Terrain::apply`, and whom it wakes.
void add_terrain(Workloads& workloads);
/// The frames of a game on a scene.
void add_scene(Workloads& workloads);
/// Queries on the shapes of real maps, and of a huge world.
void add_queries(Workloads& workloads);
/// The sizes and times of late joins and repairs.
void add_messages(Workloads& workloads);
/// The built-in generator and recipes.
void add_generators();
/// `simplify` on hard lines, and snapshots, each at two sizes.
void add_growth();

/// Marches the samples and `margin` more all round, simplifies, and returns the vertices kept.
std::size_t march_with_chipmunk(const scenes::Bitmap& bitmap, int margin, bool wraps_hulls);
/// After giving free memory back to the system.
double resident_megabytes();

template <class Work>
double microseconds_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

inline std::vector<Isa> available_isas() {
  std::vector<Isa> isas{Isa::scalar, Isa::sse2, Isa::avx2, Isa::avx512, Isa::neon};
  std::erase_if(isas, [](Isa isa) { return !is_available(isa); });
  return isas;
}

}  // namespace isohull::bench
