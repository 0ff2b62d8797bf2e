/// @file
/// Baking: from a field to geometry.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>

#include "isohull/field.hpp"
#include "isohull/geometry.hpp"
#include "isohull/options.hpp"
#include "isohull/status.hpp"

namespace isohull {

/// Instruction sets for the kernels. All give the same geometry.
enum class Isa { automatic, scalar, sse2, avx2, avx512, neon };

/// "auto", "scalar", "sse2", "avx2", "avx512" or "neon".
std::string_view name(Isa isa);

/// Whether this build and this CPU can run `isa`.
bool is_available(Isa isa);

/// False if the library was built without oneTBB. An engine then runs on the calling thread, or on a
/// JobSystem, such as the `ThreadPool` of thread_pool.hpp.
bool has_built_in_threads();

/// The most that `EngineOptions::threads` may be.
inline constexpr int max_threads = 1024;

/// Lets an engine run on a game's own threads. Any parallel loop will do: an engine calls `run` from the
/// thread that called the engine, and never from inside one of its jobs.
class JobSystem {
 public:
  virtual ~JobSystem() = default;

  /// How many jobs can run at once. Count the calling thread if it takes part.
  virtual int thread_count() const = 0;
  /// Calls `job` once with each index below `count`, in any order and on any threads, and returns when all
  /// have ended. Jobs never throw. One may sleep while another works, but never waits for one that has not
  /// started.
  virtual void run(int count, const std::function<void(int)>& job) = 0;
};

/// While it lives, oneTBB gives the whole process this many threads, even if that is more than its cores. It
/// is for tests and command-line programs. 0 and 1 change nothing.
class ThreadAllowance {
 public:
  /// Raises the limit to `threads`.
  explicit ThreadAllowance(int threads);

 private:
  std::shared_ptr<void> control_;
};

/// Where and how an engine runs. None of this changes the geometry.
struct EngineOptions {
  /// 0 works in the caller's oneTBB arena, without ever running the caller's other tasks inside a bake. 1
  /// starts no threads. Up to `max_threads` makes an arena of that size, which oneTBB fills only as far as
  /// the process's limit, by default the number of cores.
  int threads = 0;
  /// The kernels to use. `automatic` takes the fastest that this CPU has.
  Isa isa = Isa::automatic;
  /// Times the stages of each bake, for `Engine::profile`. That costs about a microsecond a job.
  bool profile = false;
  /// Takes the place of `threads` and of oneTBB. It must outlive the engine.
  JobSystem* jobs = nullptr;
};

/// Stops bakes from any thread. They notice between jobs and return `ErrorCode::cancelled`.
class Cancellation {
 public:
  /// Nothing is requested yet.
  Cancellation() = default;
  /// For a caller that has no other thread to ask from. The engine's threads call `should_stop` before each
  /// job, several at once, so it must be quick.
  explicit Cancellation(std::function<bool()> should_stop) : should_stop_(std::move(should_stop)) {}

  /// Asks the calls that were given this to stop. It cannot be taken back.
  void request() { requested_.store(true, std::memory_order_relaxed); }
  /// Whether they should stop.
  bool requested() const {
    return requested_.load(std::memory_order_relaxed) || (should_stop_ && should_stop_());
  }

 private:
  std::atomic<bool> requested_{false};
  std::function<bool()> should_stop_;
};

/// How a bake was carried out. Unlike the geometry, this may differ from run to run.
struct BakeReport {
  Isa isa = Isa::automatic;  ///< The kernels that ran.
  int threads = 0;           ///< How many different threads ran jobs.
};

/// Where the time of a bake went, in milliseconds. Stages overlap, so each one's time is summed over all
/// threads. Waiting and starting threads count only towards `total`.
struct BakeProfile {
  double total = 0;  ///< By the wall clock.
  /// The part of the stages that was not offered to other threads. Work is cut more coarsely for one thread,
  /// so measure this with several.
  double serial = 0;

  double read = 0;    ///< Reading the samples, and placing a vertex wherever the outline crosses between two.
  double trace = 0;   ///< Following those vertices through each tile.
  double stitch = 0;  ///< Joining outlines across tiles.
  double simplify = 0;   ///< Douglas-Peucker.
  double untangle = 0;   ///< Keeping the topology.
  double nest = 0;       ///< Sorting the contours, and finding their parents.
  double hull = 0;       ///< Collecting the vertices that are left, and their hulls.
  double fit = 0;        ///< Fitting outlines to Box2D.
  double decompose = 0;  ///< Convex polygons.
  double chain = 0;      ///< Chains and their ghosts.
  double other = 0;      ///< Planning, and what a commit or a world file needs besides these stages.
};

namespace detail {
struct EngineState;
}

/// Holds threads and scratch memory from one bake to the next. It runs one call at a time; any number of
/// engines may work at once.
///
/// Every call that takes an engine gives `ErrorCode::invalid_argument` if its `threads` are out of range or
/// it was moved from, `ErrorCode::unsupported` if this CPU cannot run its `isa`, and
/// `ErrorCode::out_of_memory` if memory runs out.
class Engine {
 public:
  /// The options are checked by each call that uses the engine.
  explicit Engine(const EngineOptions& options = {});
  Engine(Engine&& other) noexcept;
  Engine& operator=(Engine&& other) noexcept;
  ~Engine();

  /// Traces and simplifies the field, and replaces the content of `out`, whose memory later bakes reuse. On
  /// failure `out` is unchanged.
  ///
  /// Options that `validate` refuses, a negative size and null samples give `ErrorCode::invalid_argument`. A
  /// side over `max_field_side` gives `ErrorCode::too_large`, and a cancellation `ErrorCode::cancelled`.
  Status bake(const Field& field, const Options& options, Geometry& out,
              const Cancellation* cancellation = nullptr);

  /// The same with a material for each sample: a uint8 field of the same size, which implies
  /// `Options::with_materials`, or `Field()` for none. Materials of another type or size give
  /// `ErrorCode::invalid_argument`.
  Status bake(const Field& field, const Field& materials, const Options& options, Geometry& out,
              const Cancellation* cancellation = nullptr);

  /// Calls `job` once with each index below `count` on the engine's threads, for example to bake many small
  /// fields at once. The jobs must not use this engine: give each its own, with one thread. What a job throws
  /// is rethrown. After a cancellation, it skips the jobs that are left and gives `ErrorCode::cancelled`.
  Status for_each(std::size_t count, const std::function<void(std::size_t)>& job,
                  const Cancellation* cancellation = nullptr);

  /// Describes the latest successful call that used this engine, such as a bake or a commit.
  BakeReport report() const;
  /// The times of that same call, or all 0 without `EngineOptions::profile`.
  BakeProfile profile() const;

 private:
  friend struct detail::EngineState;
  std::unique_ptr<detail::EngineState> state_;
};

/// `Engine::bake` on an engine of its own with the default options, so any number of threads may call it at
/// once. To bake many fields, keep an Engine.
Result<Geometry> bake(const Field& field, const Options& options = {});
/// The same with materials.
Result<Geometry> bake(const Field& field, const Field& materials, const Options& options);
/// Another spelling of that.
inline Result<Geometry> bake_with_materials(const Field& field, const Field& materials,
                                            const Options& options = {}) {
  return bake(field, materials, options);
}

/// Checks options as `bake` does, without a field. A value outside its range, or two that do not go together,
/// give `ErrorCode::invalid_argument`.
Status validate(const Options& options);

}  // namespace isohull
