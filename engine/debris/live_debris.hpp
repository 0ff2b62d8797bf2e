// A world's list of the pieces that have left its ground, and have been neither stamped nor discarded. A
// piece is known by a digest of its samples, so a copy that went through a file or a message is the same
// piece.
#pragma once

#include <array>
#include <functional>
#include <map>

#include "debris/debris_codec.hpp"
#include "exec/fork_safe_mutex.hpp"

namespace isohull::detail {

/// Any number of threads may use it at once, because pieces report to it from wherever they are carved. A
/// call that throws changes nothing.
class LiveDebris {
 public:
  /// Stands for the pieces that were live at one time. They are remembered while it exists.
  using Mark = std::shared_ptr<const std::uint64_t>;

  /// Counts changes, so that a save can tell whether it has anything to write.
  struct Version {
    /// Of which pieces are live.
    std::uint64_t members = 0;
    std::uint64_t places = 0;

    bool operator==(const Version&) const = default;
  };

  /// It gives each a serial.
  void add(std::span<Debris> pieces);
  /// Adds those of a stored list that it does not have.
  void add_stored(std::span<const wire::PackedDebris> pieces);
  void replace_all(std::span<const Debris> pieces);
  /// Puts the parts in the place of the piece, or of what an earlier carve of it left, and gives them
  /// serials. It adds nothing if the piece was stamped or discarded.
  void carve(const Debris& piece, std::span<Debris> parts);
  /// Removes the piece, or what a carve of it left. Returns false if it has neither.
  bool remove(const Debris& piece);
  void note_place(const Debris& piece);
  /// For one who moves many pieces in every frame. While the function exists, `list` and `version` call it
  /// first, and it should note their places then.
  void ask_for_places(std::weak_ptr<const std::function<void()>> report);

  Mark mark();
  void restore(const Mark& mark);

  /// From now on it forgets nothing. Until then there is nowhere to save pieces, and a game that never
  /// discards any must not run out of memory. So past the limits of a save, it forgets those that the game
  /// has dropped.
  void keep_everything();

  /// Oldest first.
  std::vector<wire::PackedDebris> list() const;
  /// Gives a serial to each piece that has none, before the pieces are handed out.
  void name_all();
  std::size_t size() const;
  Version version() const;

 private:
  /// The pieces that one was carved from, by serial or else by digest, the nearest first. A game may try
  /// carves and throw the parts away, so a piece that is no longer live can come back.
  static constexpr std::size_t remembered_generations = 8;
  using Ancestors = std::array<std::uint64_t, remembered_generations>;

  struct Piece {
    wire::PackedDebris packed;
    Ancestors ancestors{};
    std::uint64_t order = 0;
    /// The values of `version_.members` from which it was live, and from which it was not.
    std::uint64_t born = 0;
    std::uint64_t died = 0;
  };
  /// By digest. Ground that was built and cut twice gives twins.
  using Pieces = std::multimap<std::uint64_t, Piece>;
  using Selection = std::vector<Pieces::iterator>;

  static std::uint64_t next_issuer();
  std::uint64_t next_serial();
  Pieces to_pieces(std::span<const Debris> pieces, const Ancestors& ancestors = {});
  void name(std::span<Debris> pieces);
  Pieces::iterator find(const Debris& piece);
  Selection find_with_descendants(const Debris& piece);
  template <class Test>
  Selection live_where(const Test& test);
  /// The one step that changes which pieces are live. It allocates nothing.
  void exchange(const Selection& leaving, Pieces& coming);
  void forget_what_no_mark_needs();
  void forget_dropped_pieces();
  /// The mutex must not be held.
  void collect_places() const;

  mutable ForkSafeMutex mutex_;
  std::weak_ptr<const std::function<void()>> report_places_;
  Pieces live_;
  std::size_t live_bytes_ = 0;
  /// Those that a mark may bring back.
  Pieces dead_;
  /// By time, rising.
  std::vector<std::pair<std::uint64_t, std::weak_ptr<const std::uint64_t>>> marks_;
  std::size_t kept_at_last_sweep_ = 0;
  /// The latest piece that a carve left nothing of, which the next carve may spare.
  std::uint64_t carved_away_ = 0;
  /// The upper half of its serials, which no other list in the process has.
  std::uint64_t issuer_ = next_issuer();
  std::uint32_t next_serial_ = 0;
  Version version_;
  std::uint64_t next_order_ = 0;
  bool keeps_everything_ = false;
};

/// How pieces and sinks find the live debris of a world, for as long as that exists.
class WorldLink {
 public:
  /// That of the world which saves to the sink, now or later.
  static std::shared_ptr<WorldLink> of(const TileSink& sink);

  /// Null while there is no such world.
  std::shared_ptr<LiveDebris> live_debris() const;
  /// Throws if it leads to a world already.
  void lead_to(const std::shared_ptr<LiveDebris>& debris);
  void lead_nowhere();

 private:
  std::weak_ptr<LiveDebris> debris_;
};

}  // namespace isohull::detail
