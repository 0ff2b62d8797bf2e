// The inputs that are timed. Each is made when first used and then kept.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "isohull/io.hpp"
#include "scenes.hpp"

namespace isohull::bench {

/// Fields that are baked one after another, one call each.
class Workload {
 public:
  using Bitmaps = std::vector<scenes::Bitmap>;

  Workload(std::string name, std::function<Bitmaps()> make)
      : name_(std::move(name)), make_(std::move(make)) {}

  const std::string& name() const { return name_; }
  const Bitmaps& bitmaps() {
    if (!bitmaps_) bitmaps_ = make_();
    return *bitmaps_;
  }

 private:
  std::string name_;
  std::function<Bitmaps()> make_;
  std::optional<Bitmaps> bitmaps_;
};

struct Workloads {
  /// `map_paths` name images, or folders of them. Together they are the workload "maps".
  explicit Workloads(const std::vector<std::string>& map_paths);

  /// The maps if there are any, then caves, noise, one giant contour and sprites.
  std::vector<Workload*> standard();

  Workload& realistic() { return maps ? *maps : sprites; }

  std::optional<Workload> maps;
  Workload caves;
  Workload noise;
  Workload giant_contour;
  Workload sprites;
  /// Each hard shape at two sizes, the second with ten times the pixels.
  std::vector<Workload> hard_shapes;
};

}  // namespace isohull::bench
