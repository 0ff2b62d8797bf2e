// Picks a given number of a ring's vertices, so that the ring through them stays as near to the others as it
// can. It takes no account of topology.
//
// For one tolerance, it walks round the ring and makes each chord as long as the tolerance allows. Bisection
// finds the least tolerance for which that needs few enough vertices, and it tries this from several starting
// points. Imai and Iri (1988) have an exact but slower method.
#pragma once

#include <span>

#include "geometry/buffer.hpp"
#include "isohull/point.hpp"

namespace isohull::detail {

/// Scratch memory for one ring at a time.
class VertexChooser {
 public:
  /// Gives `count` indices in ascending order. `count` must be at least 3, and less than the ring's size.
  /// Take each index modulo that size. The result is valid until the next call.
  std::span<const std::uint32_t> choose(std::span<const Vertex> ring, std::uint32_t count);

 private:
  /// Errors are squared distances.
  struct Farthest {
    double error;
    std::uint32_t index;
  };

  Farthest farthest(std::uint32_t from, std::uint32_t to, double enough) const;
  double error_of(std::uint32_t from, std::uint32_t to) const;
  std::uint32_t reach(std::uint32_t from, std::uint32_t limit, double tolerance) const;
  bool walk(std::uint32_t start, double tolerance);
  void try_start(std::uint32_t start);
  std::uint32_t chord_end(std::size_t chord) const;
  void use_spare_vertices();
  void settle(std::size_t vertex);

  std::uint32_t size_ = 0;
  std::uint32_t count_ = 0;
  /// The ring three times over, so that no index needs wrapping.
  Buffer<Vertex> points_;
  Buffer<std::uint32_t> best_;
  double best_error_ = 0;
  Buffer<std::uint32_t> trial_;
};

}  // namespace isohull::detail
