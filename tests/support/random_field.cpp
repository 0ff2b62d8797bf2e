#include <algorithm>

#include "support/baking.hpp"

namespace isohull::test {
namespace {

using scenes::Bitmap;
using scenes::Random;

Bitmap blurred(const Bitmap& source) {
  return scenes::draw(source.width, source.height, [&](int x, int y) {
    int sum = 0;
    for (int i = 0; i < 9; ++i) {
      sum += source.at(std::clamp(x + i % 3 - 1, 0, source.width - 1),
                       std::clamp(y + i / 3 - 1, 0, source.height - 1));
    }
    return sum / 9;
  });
}

Bitmap boxes(Random& random, int width, int height) {
  Bitmap bitmap(width, height);
  for (int box = random.between(1, 12); box > 0; --box) {
    const int left = random.between(-5, width);
    const int top = random.between(-5, height);
    const int right = std::min(width, left + random.between(1, width + 5));
    const int bottom = std::min(height, top + random.between(1, height + 5));
    const int value = box % 2 == 1 ? random.between(0, 1) * 55 + 200 : 0;
    for (int y = std::max(top, 0); y < bottom; ++y) {
      for (int x = std::max(left, 0); x < right; ++x) bitmap.at(x, y) = static_cast<std::uint8_t>(value);
    }
  }
  return bitmap;
}

}  // namespace

Bitmap random_field(Random& random, int largest) {
  const int width = random.between(1, largest);
  const int height = random.between(1, largest);
  const int solid_share = random.between(25, 75);
  const auto black_and_white = [&](int, int) { return random.between(1, 100) <= solid_share ? 255 : 0; };
  switch (random.between(0, 5)) {
    case 0:
      return scenes::draw(width, height, black_and_white);
    case 1:
      return scenes::draw(width, height, [&](int, int) { return random.between(0, 255); });
    case 2:
      return scenes::draw(width, height, [&](int, int) {
        return random.between(0, 2) == 0 ? black_and_white(0, 0) : random.between(127, 128);
      });
    case 3:
      return blurred(blurred(scenes::draw(width, height, black_and_white)));
    case 4:
      return blurred(boxes(random, width, height));
    default:
      return boxes(random, width, height);
  }
}

}  // namespace isohull::test
