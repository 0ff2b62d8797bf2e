// Tells drawn art from a soft mask, for the advice in a summary.
#include <cstring>

#include "pixels/image.hpp"
#include "pixels/row_reader.hpp"

namespace isohull::detail {
namespace {

template <class T>
bool has_two_values(const Field& field) {
  RowReader rows(field);
  const T first = *static_cast<const T*>(field.samples());
  T second = first;
  for (int y = 0; y < field.height(); ++y) {
    const std::span row(static_cast<const T*>(rows.at(y)), static_cast<std::size_t>(field.width()));
    const auto has_third = [&] {
      std::uint8_t found = 0;  // Not a bool, so that the loop is vectorised.
      for (const T sample : row) found |= static_cast<std::uint8_t>((sample != first) & (sample != second));
      return found != 0;
    };
    if (!has_third()) continue;
    if (second != first) return false;
    second = *std::ranges::find_if(row, [first](T sample) { return sample != first; });
    if (has_third()) return false;
  }
  return second != first;
}

template <class T>
class TwoValuedPicture {
 public:
  explicit TwoValuedPicture(const ImageData& image) : image_(image), field_(image.field()) {}

  bool has_square_corner() const {
    RowReader rows(field_);
    for (int y = 0; y < image_.height; ++y) {
      const T* const row = static_cast<const T*>(rows.at(y));
      for (int x = 0; x <= image_.width; x = next_change(row, x + 1)) {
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

  /// The first column from `x` on whose sample differs from the one before, or that is past the row's end.
  int next_change(const T* row, int x) const {
    constexpr int block = 32;
    for (; block <= image_.width - x; x += block) {
      const auto* const bytes = reinterpret_cast<const std::byte*>(row + x);
      if (std::memcmp(bytes - sizeof(T), bytes, block * sizeof(T)) != 0) break;
    }
    while (x < image_.width && row[x - 1] == row[x]) ++x;
    return x;
  }

  bool is_high(int x, int y) const {
    if (x < 0 || y < 0 || x >= image_.width || y >= image_.height) return false;
    return static_cast<const T*>(field_.samples())[y * field_.row_stride() + x * field_.sample_stride()] >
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
  Field field_;
};

}  // namespace
}  // namespace isohull::detail

namespace isohull {

using namespace detail;

bool Image::is_hard_edged() const {
  return data_->pixels() > 0 && with_type(data_->type, [&]<class T>(T) {
           return has_two_values<T>(field()) && TwoValuedPicture<T>(*data_).has_square_corner();
         });
}

}  // namespace isohull
