// Baking: from a field to geometry.
#pragma once

#include <atomic>
#include <cstdint>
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

struct EngineOptions {
  /// 0 works in the caller's oneTBB arena. 1 starts no threads. Up to 1024 makes an arena of that size,
  /// which oneTBB fills only as far as the process's limit, by default the number of cores.
  int threads = 0;
  Isa isa = Isa::automatic;
};

/// Stops bakes from any thread. They notice between jobs and return `ErrorCode::cancelled`.
class Cancellation {
 public:
  void request() { requested_.store(true, std::memory_order_relaxed); }
  bool requested() const { return requested_.load(std::memory_order_relaxed); }

 private:
  std::atomic<bool> requested_{false};
};

/// How a bake was carried out. Unlike the geometry, this may differ from run to run.
struct BakeReport {
  Isa isa = Isa::automatic;  ///< The kernels that ran.
  int threads = 0;           ///< How many different threads ran jobs.
};

struct EngineState;

/// Holds threads and scratch memory from one bake to the next. It runs one call at a time; any number of
/// engines may work at once.
class Engine {
 public:
  explicit Engine(const EngineOptions& options = {});
  Engine(Engine&& other) noexcept;
  Engine& operator=(Engine&& other) noexcept;
  ~Engine();

  /// Replaces the content of `out`, whose memory later bakes reuse. On failure `out` is unchanged.
  Status bake(const Field& field, const Options& options, Geometry& out,
              const Cancellation* cancellation = nullptr);

  /// Describes the latest successful bake or commit.
  BakeReport report() const;

 private:
  friend struct EngineState;
  std::unique_ptr<EngineState> state_;
};

/// Bakes once, in the caller's arena. To bake many fields, keep an Engine.
Result<Geometry> bake(const Field& field, const Options& options = {});

/// Checks options as `bake` does, without a field.
Status validate(const Options& options);

}  // namespace isohull
