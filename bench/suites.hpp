// The parts of the full benchmark program.
#pragma once

#include "harness.hpp"

namespace isohull::bench {

/// Whole bakes: by instruction set, by thread count, on hard shapes, and their peak memory.
void add_bakes(Workloads& workloads);
/// Each stage alone, by instruction set.
void add_stages(Workloads& workloads);
/// Other libraries on the same work, and the floor that nothing can beat.
void add_peers(Workloads& workloads);

/// Convex decomposition, and bakes that are fitted to Box2D.
void add_pieces(Workloads& workloads);

/// An outer ring and then its holes.
using Solid = std::vector<std::vector<Vertex>>;
std::vector<Solid> solids_of(const scenes::Bitmap& bitmap, double epsilon);

inline std::vector<Isa> available_isas() {
  std::vector<Isa> isas{Isa::scalar, Isa::sse2, Isa::avx2, Isa::avx512, Isa::neon};
  std::erase_if(isas, [](Isa isa) { return !is_available(isa); });
  return isas;
}

}  // namespace isohull::bench
