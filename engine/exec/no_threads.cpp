// Stands in for tbb_backend.cpp in a build without oneTBB.
#include "exec/backend.hpp"
#include "isohull/engine.hpp"

namespace isohull::detail {

std::unique_ptr<Backend> make_built_in_backend(int) { return nullptr; }

}  // namespace isohull::detail

namespace isohull {

using namespace detail;

bool has_built_in_threads() { return false; }

ThreadAllowance::ThreadAllowance(int) {}

}  // namespace isohull
