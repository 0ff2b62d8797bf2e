// What a scene does after each physics step.
#include "debris/debris_data.hpp"
#include "physics/scene_state.hpp"
#include "query/surface_queries.hpp"
#include "tiles/tolerances.hpp"
#include "world/world_state.hpp"

namespace isohull::detail {
namespace {

/// How long a piece must rest when the budget is nearly spent. One that cannot settle is asked again as soon.
constexpr double short_rest_seconds = 0.25;

/// In px: how far a resting piece may be from the world's shapes.
double resting_gap(World& world) {
  const Layout& layout = WorldState::of(world).layout;
  return fitting_and_skin(layout) + outline_tolerance(layout) / 2;
}

/// A piece that flies up is expected back, so the sky reaches further than the other sides.
bool has_left_the_world(const ScenePiece& piece, Rect bounds) {
  constexpr double margin = 512;
  constexpr double sky = 65'536;
  Extent inside = Extent::of(bounds).grown(margin + piece.body.reach());
  inside.top_left.y -= sky;
  const auto [x, y] = piece.debris.pose.position;
  const bool is_inside = x >= inside.top_left.x && x <= inside.bottom_right.x && y >= inside.top_left.y &&
                         y <= inside.bottom_right.y;
  return !is_inside || !std::isfinite(piece.debris.pose.angle);
}

/// A piece that lies only on other bodies would hang in the air as ground.
bool touches_ground(World& world, const Debris& debris) {
  const double gap = resting_gap(world);
  const DebrisFrame frame(debris);
  for (const auto& [id, polygon] : debris.polygons()) {
    Point from = frame.to_world(polygon.points.back().pixels());
    for (const Vertex vertex : polygon.points) {
      const Point to = frame.to_world(vertex.pixels());
      if (does_capsule_overlap(WorldState::of(world).surface, from, to, gap)) return true;
      from = to;
    }
  }
  return false;
}

/// It looks at one piece in each update, the one that has waited longest, so that no frame pays for a pile.
void settle_one_piece(SceneState& scene) {
  const SceneOptions& options = scene.options;
  const bool is_crowded = scene.pieces.size() > options.max_pieces - options.max_pieces / 8;
  const double needed =
      is_crowded ? std::min(short_rest_seconds, options.settle_seconds) : options.settle_seconds;
  const auto longest = std::ranges::max_element(
      scene.pieces, {}, [](const auto& piece) { return piece.second.rest.seconds(); });
  if (longest == scene.pieces.end()) return;
  ScenePiece& piece = longest->second;
  // A frame that has broken pieces has cost enough, unless all frames are like that.
  constexpr double patience_seconds = 1;
  const double patience = scene.is_frame_busy ? patience_seconds : 0;
  const double rested = piece.rest.seconds();
  if (rested <= 0 || rested < needed + patience) return;
  if (scene.is_within_bounds(piece.debris) && touches_ground(scene.world(), piece.debris)) {
    scene.stamp_piece(longest->first);
  } else {
    piece.rest.turn_back_to(needed - short_rest_seconds);
  }
}

}  // namespace

bool SceneState::is_within_bounds(const Debris& debris) const {
  const Extent bounds = Extent::of(world().options().bounds).grown(resting_gap(world()));
  const DebrisFrame frame(debris);
  return std::ranges::all_of(debris.polygons(), [&](const DebrisPolygon& polygon) {
    return std::ranges::all_of(polygon.shape.points, [&](Vertex vertex) {
      return Extent().include(frame.to_world(vertex.pixels())).overlaps(bounds);
    });
  });
}

void SceneState::update(double seconds) {
  if (!std::isfinite(seconds) || seconds < 0)
    fail(ErrorCode::invalid_argument, "the length of the step must be finite and at least 0");
  move_regions();
  if (world().has_undecided_ground()) cut_severed(world().snapshot());
  commit();
  admit_arrivals();
  terrain->hold_strays();
  std::vector<BodyHandle> entombed;
  terrain_state().held().report_entombed(entombed);
  settle_or_report(entombed);

  const Rect bounds = world().options().bounds;
  const double pixels_per_meter = frame().options().pixels_per_meter;
  std::vector<PieceId> gone;
  for (auto& [id, piece] : pieces) {
    const bool is_enabled = read_body(piece);
    if (has_left_the_world(piece, bounds)) gone.push_back(id);
    piece.rest.advance(piece.debris.pose, seconds, piece.body.reach(), pixels_per_meter);
    if (!is_enabled && terrain->is_held(piece.body.handle())) piece.rest.reset();
  }
  for (const PieceId id : gone) remove_piece(id);
  if (options.settles) settle_one_piece(*this);
  is_frame_busy = false;
  commit();
  // Ground that has been unloaded since cannot be read, and has another event when it comes back.
  std::erase_if(events, [this](const SceneEvent& event) {
    return event.kind == SceneEvent::Kind::ground_changed && is_streamed(world()) &&
           !world().tile(frame().tile_at(event.area.x, event.area.y));
  });
}

}  // namespace isohull::detail
