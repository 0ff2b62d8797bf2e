// Box2D 2.4 gives a new body the address of an old one, and tells nobody when a world goes. A disabled static
// body of our own, the marker, shows both.
#pragma once

#include <unordered_map>

#include "isohull/detail/box2d_v2_types.hpp"

namespace isohull::box2d::detail {

class WorldWatch {
 public:
  explicit WorldWatch(b2World& world) : world_(world) { make_marker(); }
  WorldWatch(const WorldWatch&) = delete;
  WorldWatch& operator=(const WorldWatch&) = delete;
  ~WorldWatch() {
    if (!is_world_gone()) destroy_marker();
  }

  /// A game that destroys every body, the marker among them, has done with the world too.
  bool is_world_gone() const { return marker_ == nullptr; }

  /// Box2D puts each new body first in its list, so those before the marker were made after it.
  std::vector<std::uint64_t> generations_of(std::span<const BodyHandle> bodies) {
    std::vector<std::uint64_t> generations(bodies.size());
    if (is_world_gone()) return generations;
    for (const BodyHandle body : bodies) known_.try_emplace(body);
    ++look_;
    bool is_newer = true;
    bool knows_a_newer_body = false;
    for (const b2Body* body = world_.GetBodyList(); body != nullptr; body = body->GetNext()) {
      const auto found = known_.find(TypesV2::handle_of(body));
      if (body == marker_) is_newer = false;
      if (body == marker_ || found == known_.end()) continue;
      if (is_newer || found->second.first_look == 0) found->second.first_look = look_;
      found->second.last_look = look_;
      knows_a_newer_body = knows_a_newer_body || is_newer;
    }
    for (std::size_t index = 0; index < bodies.size(); ++index) {
      const Sighting& sighting = known_[bodies[index]];
      if (sighting.last_look == look_) generations[index] = sighting.first_look;
    }
    std::erase_if(known_, [this](const auto& each) { return each.second.last_look != look_; });
    if (knows_a_newer_body && !world_.IsLocked()) {
      destroy_marker();
      make_marker();
    }
    return generations;
  }

 private:
  struct Sighting {
    std::uint64_t first_look = 0;
    std::uint64_t last_look = 0;
  };

  /// A world runs the destructors of its shapes, and of nothing else.
  class MarkerShape final : public b2CircleShape {
   public:
    explicit MarkerShape(b2Body** marker) : marker_(marker) {}
    ~MarkerShape() override { *marker_ = nullptr; }
    b2Shape* Clone(b2BlockAllocator* allocator) const override {
      return new (allocator->Allocate(sizeof(MarkerShape))) MarkerShape(marker_);
    }

   private:
    b2Body** marker_;
  };
  /// Box2D frees it as a circle, so both must take a block of this size.
  static constexpr std::size_t block_size = 32;
  static_assert(sizeof(b2CircleShape) > block_size / 2 && sizeof(MarkerShape) <= block_size);

  void make_marker() {
    b2BodyDef definition;
    definition.enabled = false;
    b2Body* body = world_.CreateBody(&definition);
    {
      const MarkerShape shape(&marker_);  // Its end clears `marker_` too.
      body->CreateFixture(&shape, 0);
    }
    marker_ = body;
  }
  void destroy_marker() {
    b2Body* body = marker_;
    body->DestroyFixture(body->GetFixtureList());  // This way, the game's listener does not hear of it.
    world_.DestroyBody(body);
  }

  b2World& world_;
  b2Body* marker_ = nullptr;
  /// The bodies that were asked about. It is only searched, so its order reaches nothing.
  std::unordered_map<BodyHandle, Sighting> known_;
  std::uint64_t look_ = 0;
};

}  // namespace isohull::box2d::detail
