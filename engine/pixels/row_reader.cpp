#include "pixels/row_reader.hpp"

namespace isohull::detail {

Pixels pixels_of(const Field& field) {
  return {field.samples(),    field.type(),         field.width(), field.height(), 1,
          field.row_stride(), field.sample_stride()};
}

RowReader::RowReader(Pixels pixels)
    : pixels_(std::move(pixels)),
      pixel_stride_(pixels_.pixel_stride.value_or(pixels_.channels)),
      row_stride_(pixels_.row_stride.value_or(pixels_.width * pixel_stride_)) {}

PixelForm RowReader::form() const {
  return {.width = pixels_.width,
          .height = pixels_.height,
          .channels = static_cast<std::size_t>(pixels_.channels),
          .type = pixels_.type,
          .max_value = pixels_.white,
          .values = pixels_.white > 0 ? Values::of_file : Values::of_array};
}

Field RowReader::channel(std::size_t index) const {
  const Field field = with_type(pixels_.type, [&]<class T>(T) {
    const T* first =
        static_cast<const T*>(pixels_.values) + static_cast<std::ptrdiff_t>(index) * pixels_.channel_stride;
    return Field(first, pixels_.width, pixels_.height, row_stride_, pixel_stride_);
  });
  return row_stride_ == 0 ? field.with_first_row_repeated() : field;
}

const void* RowReader::at(int y) {
  const int width = pixels_.width;
  const int channels = pixels_.channels;
  const std::size_t size = values_in_row() * size_of(pixels_.type);
  if (pixels_.copy_row) {
    copy_.resize(size);
    pixels_.copy_row(y, copy_);
    return copy_.data();
  }
  return with_type(pixels_.type, [&]<class T>(T) -> const void* {
    const T* row = static_cast<const T*>(pixels_.values) + y * row_stride_;
    if (pixel_stride_ == channels && (channels == 1 || pixels_.channel_stride == 1)) return row;
    copy_.resize(size);
    const std::ptrdiff_t step = pixel_stride_;
    for (int channel = 0; channel < channels; ++channel) {
      const T* from = row + channel * pixels_.channel_stride;
      T* to = reinterpret_cast<T*>(copy_.data()) + channel;
      for (std::ptrdiff_t x = 0; x < width; ++x) to[x * channels] = from[x * step];
    }
    return copy_.data();
  });
}

std::span<const float> RowReader::as_floats(int y) {
  const std::size_t count = values_in_row();
  const void* row = at(y);
  if (pixels_.type == SampleType::float32) return {static_cast<const float*>(row), count};
  floats_.resize(count);
  with_type(pixels_.type,
            [&]<class T>(T) { std::copy_n(static_cast<const T*>(row), count, floats_.data()); });
  return floats_;
}

}  // namespace isohull::detail
