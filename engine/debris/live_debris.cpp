#include "debris/live_debris.hpp"

#include <atomic>

namespace isohull::detail {
namespace {

constexpr int bits_of_a_count = 32;

/// It is never 0.
std::uint64_t name_in_lineage(const Debris& piece) {
  const std::uint64_t serial = DebrisData::serial_of(piece);
  return serial != 0 ? serial : DebrisData::of(piece).digest() | 1;
}

bool is_same_state(const wire::DebrisState& a, const wire::DebrisState& b) {
  return a.tag == b.tag && a.pose.position == b.pose.position && a.pose.angle == b.pose.angle &&
         a.motion.velocity == b.motion.velocity && a.motion.spin == b.motion.spin &&
         a.motion.is_asleep == b.motion.is_asleep;
}

/// Guards every link, and each sink's pointer to its own.
ForkSafeMutex mutex_of_links;

}  // namespace

std::uint64_t LiveDebris::next_issuer() {
  static std::atomic<std::uint32_t> latest = 0;
  return ++latest;
}

std::uint64_t LiveDebris::next_serial() { return issuer_ << bits_of_a_count | next_serial_++; }

void LiveDebris::name(std::span<Debris> pieces) {
  for (Debris& piece : pieces) DebrisData::set_serial(piece, next_serial());
}

void LiveDebris::name_all() {
  const std::lock_guard lock(mutex_);
  for (auto& [digest, piece] : live_) {
    if (piece.packed.serial == 0) piece.packed.serial = next_serial();
  }
}

LiveDebris::Pieces LiveDebris::to_pieces(std::span<const Debris> pieces, const Ancestors& ancestors) {
  Pieces made;
  for (const Debris& piece : pieces) {
    wire::PackedDebris packed = wire::packed_form(piece);
    // A physics engine that has blown up must not make every later save fail.
    if (!wire::is_valid(packed.state))
      packed.state = {{DebrisData::of(piece).first_position()}, {}, piece.tag};
    made.emplace(DebrisData::of(piece).digest(), Piece{std::move(packed), ancestors, next_order_++});
  }
  return made;
}

/// A piece that it has handed out is told from its twins by its serial. For any other, it gives a twin that
/// has the same tag, and of those the nearest.
LiveDebris::Pieces::iterator LiveDebris::find(const Debris& piece) {
  const std::uint64_t serial = DebrisData::serial_of(piece);
  const auto is_own = [this](std::uint64_t number) { return number >> bits_of_a_count == issuer_; };
  const auto difference = [&](const wire::DebrisState& state) {
    const Point way{state.pose.position.x - piece.pose.position.x,
                    state.pose.position.y - piece.pose.position.y};
    return std::pair(state.tag != piece.tag, way.x * way.x + way.y * way.y);
  };
  auto best = live_.end();
  for (auto [twin, end] = live_.equal_range(DebrisData::of(piece).digest()); twin != end; ++twin) {
    const wire::PackedDebris& packed = twin->second.packed;
    if (serial != 0 && packed.serial == serial) return twin;
    if (is_own(serial) && is_own(packed.serial)) continue;
    if (best == live_.end() || difference(packed.state) < difference(best->second.packed.state)) best = twin;
  }
  return best;
}

template <class Test>
LiveDebris::Selection LiveDebris::live_where(const Test& test) {
  Selection selection;
  for (auto piece = live_.begin(); piece != live_.end(); ++piece) {
    if (test(piece->second)) selection.push_back(piece);
  }
  return selection;
}

LiveDebris::Selection LiveDebris::find_with_descendants(const Debris& piece) {
  if (const auto found = find(piece); found != live_.end()) return {found};
  return live_where(
      [&](const Piece& live) { return std::ranges::count(live.ancestors, name_in_lineage(piece)) > 0; });
}

void LiveDebris::exchange(const Selection& leaving, Pieces& coming) {
  if (leaving.empty() && coming.empty()) return;
  const std::uint64_t now = ++version_.members;
  for (const auto piece : leaving) {
    piece->second.died = now;
    live_bytes_ -= piece->second.packed.samples->size();
    dead_.insert(live_.extract(piece));
  }
  for (auto& [digest, piece] : coming) {
    piece.born = now;
    live_bytes_ += piece.packed.samples->size();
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
    if (packed.baked.expired()) live_bytes_ -= packed.samples->size();
    return packed.baked.expired();
  });
}

void LiveDebris::add(std::span<Debris> pieces) {
  const std::lock_guard lock(mutex_);
  name(pieces);
  Pieces coming = to_pieces(pieces);
  exchange({}, coming);
}

void LiveDebris::add_stored(std::span<const wire::PackedDebris> pieces) {
  const std::lock_guard lock(mutex_);
  Pieces coming;
  for (const wire::PackedDebris& piece : pieces) {
    const std::uint64_t digest = piece.samples->digest();
    if (!live_.contains(digest)) coming.emplace(digest, Piece{piece, {}, next_order_++});
  }
  exchange({}, coming);
}

void LiveDebris::replace_all(std::span<const Debris> pieces) {
  const std::lock_guard lock(mutex_);
  Pieces coming = to_pieces(pieces);
  exchange(live_where([](const Piece&) { return true; }), coming);
}

void LiveDebris::carve(const Debris& piece, std::span<Debris> parts) {
  const std::lock_guard lock(mutex_);
  const std::uint64_t parent = name_in_lineage(piece);
  const Selection leaving = find_with_descendants(piece);
  name(parts);
  if (leaving.empty() && parent != carved_away_) return;
  // Those of the piece itself are known from what leaves: all of its own, or the older ones of a
  // descendant's.
  std::span<const std::uint64_t> older;
  if (!leaving.empty()) older = leaving[0]->second.ancestors;
  if (const auto own = std::ranges::find(older, parent); own != older.end()) older = {own + 1, older.end()};
  Ancestors ancestors{parent};
  std::copy_n(older.begin(), std::min(older.size(), ancestors.size() - 1), &ancestors[1]);
  Pieces coming = to_pieces(parts, ancestors);
  exchange(leaving, coming);
  carved_away_ = parts.empty() ? parent : 0;
}

bool LiveDebris::remove(const Debris& piece) {
  const std::lock_guard lock(mutex_);
  const Selection leaving = find_with_descendants(piece);
  Pieces none;
  exchange(leaving, none);
  if (name_in_lineage(piece) == carved_away_) carved_away_ = 0;
  return !leaving.empty();
}

void LiveDebris::note_place(const Debris& piece) {
  const wire::DebrisState state{piece.pose, piece.motion, piece.tag};
  if (!wire::is_valid(state)) return;
  const std::lock_guard lock(mutex_);
  const auto found = find(piece);
  if (found == live_.end() || is_same_state(found->second.packed.state, state)) return;
  found->second.packed.state = state;
  ++version_.places;
}

void LiveDebris::ask_for_places(std::weak_ptr<const std::function<void()>> report) {
  const std::lock_guard lock(mutex_);
  report_places_ = std::move(report);
}

void LiveDebris::collect_places() const {
  std::unique_lock lock(mutex_);
  const auto report = report_places_.lock();
  lock.unlock();
  if (report) (*report)();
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
  collect_places();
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
  collect_places();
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
