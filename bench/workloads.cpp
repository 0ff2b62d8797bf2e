#include "workloads.hpp"

#include <algorithm>
#include <stdexcept>

namespace isohull::bench {
namespace {

namespace fs = std::filesystem;

template <class Make>
Workload single(std::string name, Make make) {
  return {std::move(name), [make] {
            Workload::Bitmaps bitmaps;
            bitmaps.push_back(make());
            return bitmaps;
          }};
}

/// Peers take 8-bit samples with the level halfway, so every image is scaled to that.
scenes::Bitmap load(const fs::path& path) {
  const Result<Image> image = read_image(path);
  if (!image) throw std::runtime_error(image.status().message());
  const Field field = image->field();
  const auto scaled = [&](const auto* samples) {
    return scenes::draw(field.width(), field.height(), [&, factor = 127.5 / image->level()](int x, int y) {
      return samples[y * field.row_stride() + x] * factor;
    });
  };
  return field.type() == SampleType::uint8 ? scaled(static_cast<const std::uint8_t*>(field.samples()))
                                           : scaled(static_cast<const std::uint16_t*>(field.samples()));
}

Workload::Bitmaps load_all(const std::vector<std::string>& paths) {
  std::vector<fs::path> files;
  for (const fs::path path : paths) {
    if (!fs::is_directory(path)) {
      files.push_back(path);
      continue;
    }
    for (const fs::path& file : fs::directory_iterator(path)) {
      const std::string extension = file.extension().string();
      if (extension == ".png" || extension == ".PNG" || extension == ".pgm" || extension == ".PGM") {
        files.push_back(file);
      }
    }
  }
  if (files.empty()) throw std::runtime_error("no PNG or PGM file in " + paths[0]);
  std::ranges::sort(files);
  Workload::Bitmaps bitmaps;
  for (const fs::path& file : files) bitmaps.push_back(load(file));
  return bitmaps;
}

Workload::Bitmaps many_sprites() {
  Workload::Bitmaps bitmaps;
  for (std::uint64_t seed = 0; seed < 10'000; ++seed) bitmaps.push_back(scenes::sprite(seed));
  return bitmaps;
}

}  // namespace

Workloads::Workloads(const std::vector<std::string>& map_paths)
    : caves(single("caves", [] { return scenes::caves(8192); })),
      noise(single("noise", [] { return scenes::noise(2048); })),
      giant_contour(single("giant_contour", [] { return scenes::giant_contour(8192); })),
      sprites("sprites", many_sprites) {
  if (!map_paths.empty())
    maps.emplace("maps", [bitmaps = load_all(map_paths)]() mutable { return std::move(bitmaps); });

  const auto add_hard_shape = [&](const std::string& name, scenes::Bitmap (*make)(int)) {
    hard_shapes.push_back(single(name + "_small", [make] { return make(1000); }));
    hard_shapes.push_back(single(name + "_large", [make] { return make(3162); }));
  };
  add_hard_shape("spiral", scenes::spiral);
  add_hard_shape("comb", [](int size) { return scenes::comb(size, size); });
  add_hard_shape("long_comb", [](int size) { return scenes::comb(size * size / 32, 32); });
  add_hard_shape("checkerboard", scenes::checkerboard);
  add_hard_shape("nested_rings", scenes::nested_rings);
  add_hard_shape("perforated", scenes::perforated);
}

std::vector<Workload*> Workloads::standard() {
  std::vector<Workload*> all{&caves, &noise, &giant_contour, &sprites};
  if (maps) all.insert(all.begin(), &*maps);
  return all;
}

}  // namespace isohull::bench
