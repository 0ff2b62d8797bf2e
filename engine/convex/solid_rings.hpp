// The rings of a mesh, and which of them diagonals have joined so far.
#pragma once

#include "convex/mesh.hpp"

namespace isohull::detail {

class SolidRings {
 public:
  struct Ring {
    /// Its half-edges are the even ones from `first` up to `end`.
    HalfEdge first;
    HalfEdge end;
    /// A ring of its group, as in union-find.
    std::uint32_t leader;
    /// For a leader: whether its group has only holes.
    bool is_loose;

    std::uint32_t size() const { return (end - first) / 2; }
  };

  /// The mesh must hold only rings.
  void find(const Mesh& mesh);

  std::span<const Ring> all() const { return rings_; }
  std::uint32_t group_of(std::uint32_t ring);
  /// Whether no diagonals lead from it to an outer ring.
  bool is_loose(std::uint32_t ring) { return rings_[group_of(ring)].is_loose; }
  std::size_t loose_groups() const { return loose_groups_; }
  void join(std::uint32_t ring, std::uint32_t other);

 private:
  Buffer<Ring> rings_;
  std::size_t loose_groups_ = 0;
};

}  // namespace isohull::detail
