// Tells drawn art from a soft mask, for the advice in a summary.
#include "formats/read/image.hpp"

namespace isohull::detail {
namespace {

template <class T>
bool has_two_values(std::span<const T> samples) {
  constexpr std::size_t block = 4096;
  const T first = samples[0];
  const auto other = std::ranges::find_if(samples, [first](T sample) { return sample != first; });
  if (other == samples.end()) return false;
  const T second = *other;
  for (std::size_t start = 0; start < samples.size(); start += block) {
    std::uint8_t has_third = 0;  // Not a bool, so that the loop is vectorised.
    for (const T sample : samples.subspan(start, std::min(block, samples.size() - start)))
      has_third |= static_cast<std::uint8_t>((sample != first) & (sample != second));
    if (has_third != 0) return false;
  }
  return true;
}

template <class T>
class TwoValuedPicture {
 public:
  explicit TwoValuedPicture(const ImageData& image) : image_(image) {}

  bool has_square_corner() const {
    for (int y = 0; y < image_.height; ++y) {
      for (int x = 0; x <= image_.width; ++x) {
        if (is_high(x - 1, y) == is_high(x, y)) continue;
        for (const int down : {-1, 1}) {
          if (is_corner(x, y, 1, down) || is_corner(x - 1, y, -1, down)) return true;
        }
      }
    }
    return false;
  }

 private:
  /// Shorter runs meet in the outline of any round shape.
  static constexpr int side = 3;

  bool is_high(int x, int y) const {
    if (x < 0 || y < 0 || x >= image_.width || y >= image_.height) return false;
    return reinterpret_cast<const T*>(image_.samples.data())[std::int64_t{y} * image_.width + x] >
           image_.range.level;
  }

  /// Whether two straight edges leave the pixel, in those directions.
  bool is_corner(int x, int y, int right, int down) const {
    const bool inner = is_high(x, y);
    for (int step = 0; step < side; ++step) {
      if (is_high(x + step * right, y) != inner || is_high(x + step * right, y - down) == inner) return false;
      if (is_high(x, y + step * down) != inner || is_high(x - right, y + step * down) == inner) return false;
    }
    return true;
  }

  const ImageData& image_;
};

}  // namespace
}  // namespace isohull::detail

namespace isohull {

using namespace detail;

bool Image::is_hard_edged() const {
  return data_->pixels() > 0 && with_type(data_->type, [&]<class T>(T) {
           const std::span samples(reinterpret_cast<const T*>(data_->samples.data()), data_->pixels());
           return has_two_values(samples) && TwoValuedPicture<T>(*data_).has_square_corner();
         });
}

}  // namespace isohull
