#include "debris/live_debris.hpp"

namespace isohull::detail {
namespace {

/// Guards every link, and each sink's pointer to its own.
ForkSafeMutex mutex_of_links;

}  // namespace

LiveDebris::Pieces LiveDebris::to_pieces(std::span<const Debris> pieces, std::uint64_t parent) {
  Pieces made;
  for (const Debris& piece : pieces) {
    wire::PackedDebris packed = wire::packed_form(piece);
    // A physics engine that has blown up must not make every later save fail.
    if (!wire::is_valid(packed.state))
      packed.state = {{DebrisData::of(piece).first_position()}, {}, piece.tag};
    made.emplace(DebrisData::of(piece).digest, Piece{std::move(packed), parent, next_order_++});
  }
  return made;
}

/// Of twins it gives one that has the piece's tag, and of those the nearest.
LiveDebris::Pieces::iterator LiveDebris::find(const Debris& piece) {
  const auto [first, end] = live_.equal_range(DebrisData::of(piece).digest);
  const auto difference = [&](const Pieces::value_type& twin) {
    const wire::DebrisState& state = twin.second.packed.state;
    const Point way{state.pose.position.x - piece.pose.position.x,
                    state.pose.position.y - piece.pose.position.y};
    return std::pair(state.tag != piece.tag, way.x * way.x + way.y * way.y);
  };
  return first == end ? live_.end() : std::ranges::min_element(first, end, {}, difference);
}

template <class Test>
LiveDebris::Selection LiveDebris::live_where(const Test& test) {
  Selection selection;
  for (auto piece = live_.begin(); piece != live_.end(); ++piece) {
    if (test(piece->second)) selection.push_back(piece);
  }
  return selection;
}

void LiveDebris::exchange(const Selection& leaving, Pieces& coming) {
  if (leaving.empty() && coming.empty()) return;
  const std::uint64_t now = ++version_.members;
  for (const auto piece : leaving) {
    piece->second.died = now;
    live_bytes_ -= piece->second.packed.patch->size();
    dead_.insert(live_.extract(piece));
  }
  for (auto& [digest, piece] : coming) {
    piece.born = now;
    live_bytes_ += piece.packed.patch->size();
  }
  live_.merge(coming);
  forget_what_no_mark_needs();
  if (!keeps_everything_) forget_dropped_pieces();
}

/// It waits until there are twice as many as it last kept, so that its cost does not grow with those.
void LiveDebris::forget_what_no_mark_needs() {
  if (dead_.size() + marks_.size() <= 2 * kept_at_last_sweep_) return;
  std::erase_if(marks_, [](const auto& mark) { return mark.second.expired(); });
  std::erase_if(dead_, [this](const Pieces::value_type& piece) {
    const auto next_mark = std::ranges::partition_point(
        marks_, [&](const auto& mark) { return mark.first < piece.second.born; });
    return next_mark == marks_.end() || next_mark->first >= piece.second.died;
  });
  kept_at_last_sweep_ = dead_.size() + marks_.size();
}

void LiveDebris::forget_dropped_pieces() {
  if (live_.size() <= wire::most_listed_debris && live_bytes_ <= wire::most_debris_list_bytes) return;
  std::erase_if(live_, [this](const Pieces::value_type& piece) {
    const wire::PackedDebris& packed = piece.second.packed;
    if (packed.baked.expired()) live_bytes_ -= packed.patch->size();
    return packed.baked.expired();
  });
}

void LiveDebris::add(std::span<const Debris> pieces) {
  const std::lock_guard lock(mutex_);
  Pieces coming = to_pieces(pieces);
  exchange({}, coming);
}

void LiveDebris::add_stored(std::span<const wire::PackedDebris> pieces) {
  const std::lock_guard lock(mutex_);
  Pieces coming;
  for (const wire::PackedDebris& piece : pieces) {
    const std::uint64_t digest = wire::checksum(0, *piece.patch);
    if (!live_.contains(digest)) coming.emplace(digest, Piece{piece, 0, next_order_++});
  }
  exchange({}, coming);
}

void LiveDebris::replace_all(std::span<const Debris> pieces) {
  const std::lock_guard lock(mutex_);
  Pieces coming = to_pieces(pieces);
  exchange(live_where([](const Piece&) { return true; }), coming);
}

bool LiveDebris::replace(const Debris& piece, std::span<const Debris> parts) {
  const std::lock_guard lock(mutex_);
  const std::uint64_t digest = DebrisData::of(piece).digest;
  Selection leaving{find(piece)};
  if (leaving[0] == live_.end())
    leaving = live_where([&](const Piece& live) { return live.parent == digest; });
  if (leaving.empty()) return false;
  Pieces coming = to_pieces(parts, digest);
  exchange(leaving, coming);
  return true;
}

void LiveDebris::note_place(const Debris& piece) {
  const wire::DebrisState state{piece.pose, piece.motion, piece.tag};
  if (!wire::is_valid(state)) return;
  const std::lock_guard lock(mutex_);
  const auto found = find(piece);
  if (found == live_.end()) return;
  found->second.packed.state = state;
  ++version_.places;
}

LiveDebris::Mark LiveDebris::mark() {
  const std::lock_guard lock(mutex_);
  const bool has_mark_of_now = !marks_.empty() && marks_.back().first == version_.members;
  if (Mark existing = has_mark_of_now ? marks_.back().second.lock() : nullptr) return existing;
  Mark made = std::make_shared<const std::uint64_t>(version_.members);
  if (has_mark_of_now) marks_.pop_back();
  marks_.emplace_back(*made, made);
  return made;
}

void LiveDebris::restore(const Mark& mark) {
  const std::lock_guard lock(mutex_);
  const std::uint64_t then = *mark;
  if (then == version_.members) return;
  Pieces coming;
  for (const auto& [digest, piece] : dead_) {
    if (piece.born <= then && then < piece.died) coming.emplace(digest, piece);
  }
  exchange(live_where([&](const Piece& piece) { return piece.born > then; }), coming);
}

void LiveDebris::keep_everything() {
  const std::lock_guard lock(mutex_);
  keeps_everything_ = true;
}

std::vector<wire::PackedDebris> LiveDebris::list() const {
  const std::lock_guard lock(mutex_);
  std::map<std::uint64_t, const Piece*> by_order;
  for (const auto& [digest, piece] : live_) by_order.emplace(piece.order, &piece);
  assert(by_order.size() == live_.size());
  std::vector<wire::PackedDebris> pieces;
  pieces.reserve(by_order.size());
  for (const auto& [order, piece] : by_order) pieces.push_back(piece->packed);
  return pieces;
}

std::size_t LiveDebris::size() const {
  const std::lock_guard lock(mutex_);
  return live_.size();
}

LiveDebris::Version LiveDebris::version() const {
  const std::lock_guard lock(mutex_);
  return version_;
}

std::shared_ptr<WorldLink> WorldLink::of(const TileSink& sink) {
  const std::lock_guard lock(mutex_of_links);
  if (!sink.link_) sink.link_ = std::make_shared<WorldLink>();
  return sink.link_;
}

std::shared_ptr<LiveDebris> WorldLink::live_debris() const {
  const std::lock_guard lock(mutex_of_links);
  return debris_.lock();
}

void WorldLink::lead_to(const std::shared_ptr<LiveDebris>& debris) {
  const std::lock_guard lock(mutex_of_links);
  if (!debris_.expired()) {
    fail(ErrorCode::invalid_argument,
         "a writable file or sink serves one world at a time, because two would undo each other's saves; "
         "destroy the world that has it, or open the file again for reading");
  }
  debris_ = debris;
}

void WorldLink::lead_nowhere() {
  const std::lock_guard lock(mutex_of_links);
  debris_.reset();
}

}  // namespace isohull::detail
