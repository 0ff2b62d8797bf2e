#include "exec/profiler.hpp"

#include <utility>

#include "geometry/compiler.hpp"

namespace isohull::detail {

void Profiler::reset() {
  for (std::atomic<Clock::rep>& time : by_stage_) time = 0;
  alone_ = 0;
}

void Profiler::add(Stage stage, Company company, Clock::duration time) {
  if (stage == Stage::waiting) return;
  by_stage_[static_cast<std::size_t>(stage)] += time.count();
  if (company == Company::alone) alone_ += time.count();
}

BakeProfile Profiler::profile(Clock::duration total) const {
  const auto milliseconds = [](Clock::rep ticks) {
    return std::chrono::duration<double, std::milli>(Clock::duration(ticks)).count();
  };
  const auto in = [&](Stage stage) { return milliseconds(by_stage_[static_cast<std::size_t>(stage)]); };
  return {.total = milliseconds(total.count()),
          .serial = milliseconds(alone_),
          .read = in(Stage::read),
          .trace = in(Stage::trace),
          .stitch = in(Stage::stitch),
          .simplify = in(Stage::simplify),
          .untangle = in(Stage::untangle),
          .nest = in(Stage::nest),
          .hull = in(Stage::hull),
          .fit = in(Stage::fit),
          .decompose = in(Stage::decompose),
          .chain = in(Stage::chain),
          .other = in(Stage::other)};
}

// Out of line, or GCC takes `innermost` for a dangling pointer.
ISOHULL_NEVER_INLINE void StageTimer::start() {
  since_ = Profiler::Clock::now();
  outer_ = std::exchange(innermost, this);
  if (outer_ != nullptr) outer_->book(since_);
}

void StageTimer::stop() {
  book(Profiler::Clock::now());
  innermost = outer_;
  if (outer_ != nullptr) outer_->since_ = since_;
}

void StageTimer::book(Profiler::Clock::time_point now) {
  account_.profiler->add(account_.stage, account_.company, now - std::exchange(since_, now));
}

}  // namespace isohull::detail
