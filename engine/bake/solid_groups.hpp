// Deals the solids of a whole bake out among jobs. A solid is an outer ring with its holes.
#pragma once

#include <functional>

#include "convex/mesh.hpp"

namespace isohull::detail {

class SolidGroups {
 public:
  /// The members of some whole solids, which one job takes.
  struct Group {
    std::size_t begin;
    std::size_t end;
    std::size_t vertices;
  };

  /// `outlines` has a path for each contour that `is_present`, and must outlive the groups.
  void make(std::span<const Contour> contours, const Outlines& outlines,
            const std::function<bool(std::size_t)>& is_present);
  void clear() { groups_.clear(); }

  /// In the order of their outer rings.
  std::span<const Group> groups() const { return groups_; }

  /// Fills the mesh from `worker.start()` with each solid in turn, and then calls `use()`.
  template <class Worker, class Use>
  void for_each_solid(const Group& group, Worker& worker, const Use& use) const {
    for (std::size_t member = group.begin; member < group.end;) {
      Mesh& mesh = worker.start();
      const std::uint32_t outer = members_[member].outer;
      for (; member < group.end && members_[member].outer == outer; ++member)
        mesh.add_ring(*outlines_, outlines_->paths[members_[member].path]);
      use();
    }
  }

 private:
  /// A ring, and the outer ring whose solid it bounds.
  struct Member {
    std::uint32_t outer;
    std::uint32_t path;

    auto operator<=>(const Member&) const = default;
  };

  const Outlines* outlines_ = nullptr;
  Buffer<Member> members_;
  Buffer<Group> groups_;
};

}  // namespace isohull::detail
