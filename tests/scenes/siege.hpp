// A seeded game on a scene, for a test and a benchmark. Grenades fly, a drill bores, and lumps are quarried
// and shattered until 200 pieces are live.
#pragma once

#include <array>
#include <functional>
#include <numbers>

#include "isohull/scene.hpp"
#include "scenes.hpp"

namespace isohull::scenes {

class Siege {
 public:
  static constexpr std::size_t wanted_pieces = 200;

  /// The game calls the scene only through this, with a word for what it is doing.
  using Call = std::function<void(const char* what, const std::function<void()>& call)>;

  Siege(BasicScene& scene, std::uint64_t seed, Call call)
      : scene_(scene), physics_(scene.terrain().backend()), random_(seed), call_(std::move(call)) {}

  /// All of a frame but the physics step, which comes before it.
  std::vector<SceneEvent> play_frame() {
    constexpr int frames_between_grenades = 30;
    if (frame_++ % frames_between_grenades == 0) throw_grenade();
    explode_grenades();
    drill();
    if (!shatter_a_lump() && scene_.piece_count() < wanted_pieces) quarry();
    std::vector<SceneEvent> events;
    call_("update", [&] { events = *scene_.update(); });
    for (const SceneEvent& event : events) {
      if (event.kind == SceneEvent::Kind::piece_made && event.parent == 0 && is_lump(*event.debris))
        lumps_.push_back(event.piece);
    }
    return events;
  }

  /// In samples, of ground and pieces together.
  std::uint64_t blasted() const { return blasted_; }

 private:
  struct Grenade {
    BodyHandle body;
    int last_frame;
  };

  static constexpr double lump_radius = 32;

  static bool is_lump(const Debris& debris) {
    constexpr double least_area = 600;
    return debris.area() > least_area && debris.area() < 4 * lump_radius * lump_radius;
  }

  /// A place on a floor, which may be a cave's.
  std::optional<Point> some_floor() {
    const Rect bounds = scene_.world().options().bounds;
    const Point start{random_.fraction() * bounds.width, random_.fraction() * bounds.height};
    std::optional<Hit> hit;
    call_("looking for a floor", [&] { hit = scene_.world().ground_below(start); });
    return hit ? std::optional(hit->point) : std::nullopt;
  }

  void blast(const char* what, const Brush& brush) {
    call_(what, [&] {
      const EditReport report = *scene_.blast(brush);
      for (const std::uint64_t removed : report.removed) blasted_ += removed;
    });
  }

  void throw_grenade() {
    constexpr double height = 24;
    constexpr int fuse_frames = 90;
    constexpr float half = 0.12F;
    constexpr std::array<Meters, 4> corners{{{-half, -half}, {half, -half}, {half, half}, {-half, half}}};
    const std::optional<Point> floor = some_floor();
    if (!floor || scene_.world().overlaps_circle({floor->x, floor->y - height}, height / 2)) return;
    const Meters place = scene_.terrain().to_meters({floor->x, floor->y - height});
    const ShapeDefinition box{.points = corners, .settings = {.density = 4}};
    const BodyHandle body = physics_.create_dynamic({.place = {{place.x, place.y}}, .polygons = {&box, 1}});
    physics_.set_motion(body, {{8 * random_.fraction() - 4, 5 * random_.fraction()}});
    grenades_.push_back({body, frame_ + fuse_frames});
  }

  void explode_grenades() {
    if (grenades_.empty() || grenades_.front().last_frame > frame_) return;
    const Point at = physics_.state_of(grenades_.front().body).position;
    physics_.destroy(grenades_.front().body);
    grenades_.erase(grenades_.begin());
    const Point centre = scene_.terrain().to_pixels({static_cast<float>(at.x), static_cast<float>(at.y)});
    blast("grenade", *Brush::circle(centre, random_.between(20, 40)));
  }

  /// It bores in every frame, and starts again elsewhere every two seconds.
  void drill() {
    constexpr int frames_a_hole = 120;
    constexpr double speed = 2;
    constexpr double radius = 8;
    if (frame_ % frames_a_hole == 1) {
      drill_ = some_floor().value_or(drill_);
      heading_ = direction_of(random_.fraction() * std::numbers::pi);
    }
    const Point from = std::exchange(drill_, {drill_.x + speed * heading_.x, drill_.y + speed * heading_.y});
    blast("drill", *Brush::capsule(from, drill_, radius));
  }

  /// Cuts a ring round a lump of the floor.
  void quarry() {
    constexpr int corners = 12;
    constexpr double kerf = 4;
    const std::optional<Point> floor = some_floor();
    if (!floor) return;
    std::vector<Point> ring;
    for (const double radius : {lump_radius + kerf, lump_radius}) {
      for (int corner = 0; corner <= corners; ++corner) {
        const Point way = direction_of(2 * std::numbers::pi * corner / corners);
        ring.push_back({floor->x + radius * way.x, floor->y + radius * way.y});
      }
    }
    blast("quarry", *Brush::polygon(ring));
  }

  bool shatter_a_lump() {
    constexpr int shards = 8;
    if (lumps_.empty()) return false;
    const PieceId id = lumps_.back();
    lumps_.pop_back();
    const std::optional<Debris> lump = scene_.piece(id);
    if (lump) call_("shatter", [&] { scene_.shatter(id, lump->pose.position, shards).throw_if_failed(); });
    return true;
  }

  BasicScene& scene_;
  PhysicsBackend& physics_;
  Random random_;
  Call call_;
  int frame_ = 0;
  std::vector<Grenade> grenades_;
  std::vector<PieceId> lumps_;
  Point drill_;
  Point heading_;
  std::uint64_t blasted_ = 0;
};

}  // namespace isohull::scenes
