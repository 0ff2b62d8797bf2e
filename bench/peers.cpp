#include <chipmunk/chipmunk.h>
#include <dlfcn.h>

extern "C" {
#include <chipmunk/cpMarch.h>
#include <chipmunk/cpPolyline.h>
}

#include <stdexcept>

#include "opencv_route.hpp"
#include "simd/kernels.hpp"
#include "suites.hpp"

namespace isohull::bench {

using namespace detail;

namespace {

/// `route(bitmap)` returns how many vertices it kept.
template <class Route>
void add_route(Workload& workload, const std::string& contender, Route route) {
  add(workload.name() + "/" + contender, [&workload, route](benchmark::State& state) {
    const Workload::Bitmaps& bitmaps = workload.bitmaps();
    std::size_t kept = 0;
    while (state.KeepRunning()) {
      kept = 0;
      for (const scenes::Bitmap& bitmap : bitmaps) kept += route(bitmap);
    }
    state.counters["vertices"] = static_cast<double>(kept);
  });
}

void add_opencv(Workload& workload, const std::string& contender, const char* module, bool link_runs) {
  void* library = dlopen(module, RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw std::runtime_error(dlerror());
  const auto route = reinterpret_cast<decltype(&opencv_route)>(dlsym(library, "opencv_route"));
  add_route(workload, contender, [route, link_runs](const scenes::Bitmap& bitmap) {
    return route(bitmap.samples.data(), bitmap.width, bitmap.height, link_runs);
  });
}

/// The floor: one pass that reads every sample into a bit that stays in cache.
std::size_t read_samples(const scenes::Bitmap& bitmap) {
  static const Kernels& kernels = *find_kernels(Isa::automatic);
  static std::vector<std::uint64_t> row(max_field_side / 64);
  kernels.uint8.classify({bitmap.samples.data(), bitmap.width, static_cast<std::size_t>(bitmap.width),
                          static_cast<std::size_t>(bitmap.height), row.data(), 0},
                         127, false);
  return 0;
}

}  // namespace

std::size_t march_with_chipmunk(const scenes::Bitmap& bitmap, int margin, bool wraps_hulls) {
  const auto sample = [](cpVect at, void* data) -> cpFloat {
    const auto& source = *static_cast<const scenes::Bitmap*>(data);
    const auto x = static_cast<int>(at.x + 1.5) - 1;
    const auto y = static_cast<int>(at.y + 1.5) - 1;
    return x < 0 || y < 0 || x >= source.width || y >= source.height ? 0 : source.at(x, y);
  };
  const auto collect = [](cpVect from, cpVect to, void* set) {
    cpPolylineSetCollectSegment(from, to, static_cast<cpPolylineSet*>(set));
  };
  const int width = bitmap.width + 2 * margin;
  const int height = bitmap.height + 2 * margin;
  cpPolylineSet* lines = cpPolylineSetNew();
  cpMarchSoft(cpBBNew(-margin, -margin, width - margin - 1, height - margin - 1),
              static_cast<unsigned long>(width), static_cast<unsigned long>(height), 127.5, collect, lines,
              sample, const_cast<scenes::Bitmap*>(&bitmap));
  std::size_t kept = 0;
  for (int i = 0; i < lines->count; ++i) {
    cpPolyline* simplified = cpPolylineSimplifyCurves(lines->lines[i], 1);
    kept += static_cast<std::size_t>(simplified->count);
    if (wraps_hulls) cpPolylineFree(cpPolylineToConvexHull(simplified, 0));
    cpPolylineFree(simplified);
  }
  cpPolylineSetFree(lines, cpTrue);
  return kept;
}

void add_peers(Workloads& workloads) {
  for (Workload* workload : workloads.standard()) {
    add_route(*workload, "floor", read_samples);
    add_opencv(*workload, "opencv4", ISOHULL_OPENCV4_MODULE, false);
#ifdef ISOHULL_OPENCV5_MODULE
    add_opencv(*workload, "opencv5", ISOHULL_OPENCV5_MODULE, false);
    add_opencv(*workload, "opencv5_link_runs", ISOHULL_OPENCV5_MODULE, true);
#endif
  }
  Workload& realistic = workloads.realistic();
  add_route(realistic, "chipmunk",
            [](const scenes::Bitmap& bitmap) { return march_with_chipmunk(bitmap, 1, true); });
}

}  // namespace isohull::bench
