#include "formats/read/image.hpp"

#include <array>
#include <cmath>

#include "bake/request.hpp"

namespace isohull::detail {

ValueRange range_of_floats(const ImageData& image) {
  float low = 0;
  float high = 0;
  for (const float value : std::span(reinterpret_cast<const float*>(image.samples.data()), image.pixels())) {
    if (!std::isfinite(value)) continue;
    low = std::min(low, value);
    high = std::max(high, value);
  }
  return low == 0 && high < 2 ? ValueRange{0, 1, 0.5, false, false} : ValueRange{low, high, 0, true, false};
}

void turn_upright(const PixelForm& form, std::size_t size, Buffer<std::uint8_t>& pixels) {
  if (!form.is_turned()) return;
  const std::size_t width = form.is_transposed() ? form.rows() : form.columns();
  const std::size_t height = form.is_transposed() ? form.columns() : form.rows();
  Buffer<std::uint8_t> turned;
  turned.resize(pixels.size());
  for (std::size_t row = 0; row < form.rows(); ++row) {
    for (std::size_t column = 0; column < form.columns(); ++column) {
      std::size_t x = form.is_transposed() ? row : column;
      std::size_t y = form.is_transposed() ? column : row;
      if (form.is_mirrored()) x = width - 1 - x;
      if (form.is_flipped()) y = height - 1 - y;
      std::copy_n(&pixels[(row * form.columns() + column) * size], size, &turned[(y * width + x) * size]);
    }
  }
  pixels = std::move(turned);
}

void ValueRange::to_bytes(SampleType type, const void* samples, bool invert,
                          std::span<std::uint8_t> bytes) const {
  const double scale = 127.5 / std::max(high - level, level - low);
  const double empty = invert ? 255 : 0;
  with_type(type, [&]<class T>(T) {
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      const double value = static_cast<const T*>(samples)[i];
      const bool is_missing = std::isnan(value);
      if (is_missing || is_of_bytes) {
        bytes[i] = static_cast<std::uint8_t>(is_missing ? empty : value);
        continue;
      }
      const double scaled = 128 + (value - level) * scale;
      const bool is_high = invert ? !(value < level) : value > level;
      bytes[i] = static_cast<std::uint8_t>(is_high ? std::clamp(scaled, 128.0, 255.0)
                                                   : std::clamp(scaled, 0.0, 127.0));
    }
  });
}

ValueRange range_for_bytes(const ImageData& image) {
  if (!image.range.is_density) return image.range;
  const std::span samples(reinterpret_cast<const float*>(image.samples.data()), image.pixels());
  const double level = image.range.level;
  double reach = 0;
  const auto note_pair = [&](double a, double b) {
    if (std::isfinite(a + b) && (a > level) != (b > level))
      reach = std::max({reach, std::abs(a - level), std::abs(b - level)});
  };
  const auto width = static_cast<std::size_t>(image.width);
  for (std::size_t row = 0; row < samples.size(); row += width) {
    for (std::size_t at = row; at < row + width; ++at) {
      if (at > row) note_pair(samples[at - 1], samples[at]);
      if (row > 0) note_pair(samples[at - width], samples[at]);
    }
  }
  return level + reach > level ? ValueRange{level - reach, level + reach, level, true, false} : image.range;
}

}  // namespace isohull::detail

namespace isohull {

using namespace detail;

std::string_view name(Channel channel) {
  constexpr std::array names{"auto", "alpha", "luma", "red", "green", "blue", "index", "key"};
  return names.at(static_cast<std::size_t>(channel));
}

Result<Image> Image::from_samples(int width, int height, std::span<const std::uint8_t> samples) {
  return guarded([&] {
    if (width < 0 || height < 0 || std::ssize(samples) != std::int64_t{width} * height)
      fail(ErrorCode::invalid_argument, "an image needs width * height samples");
    ImageData image;
    image.width = width;
    image.height = height;
    image.samples.append(samples);
    return ImageData::wrap(std::move(image));
  });
}

Result<Image> Image::from_field(const Field& field, std::optional<double> level) {
  return guarded([&] {
    require(validate(field));
    require(validate(Options{.level = level}));
    ImageData image;
    image.width = field.width();
    image.height = field.height();
    image.type = field.type();
    image.samples.resize(image.pixels() * size_of(image.type));
    with_type(image.type, [&]<class T>(T) {
      const auto* samples = static_cast<const T*>(field.samples());
      auto* copy = reinterpret_cast<T*>(image.samples.data());
      for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x)
          *copy++ = samples[y * field.row_stride() + x * field.sample_stride()];
      }
    });
    if (image.type == SampleType::uint16)
      image.range = ValueRange::of({.type = image.type, .max_value = UINT16_MAX});
    if (image.type == SampleType::float32) image.range = range_of_floats(image);
    image.range.level = level.value_or(image.range.level);
    return ImageData::wrap(std::move(image));
  });
}

Field Image::field() const {
  return with_type(data_->type, [&]<class T>(T) {
    return Field(reinterpret_cast<const T*>(data_->samples.data()), data_->width, data_->height);
  });
}

double Image::level() const { return data_->range.level; }
Channel Image::channel() const { return data_->channel; }
bool Image::was_turned() const { return data_->was_turned; }
bool Image::was_cropped() const { return data_->was_cropped; }
bool Image::is_colourful() const { return data_->is_colourful; }
std::optional<Georeference> Image::georeference() const { return data_->georeference; }
std::span<const std::string> Image::warnings() const { return data_->warnings; }

std::optional<Field> Image::materials() const {
  if (!data_->materials) return std::nullopt;
  return Field(data_->materials->samples.data(), data_->width, data_->height);
}

Image Image::to_bytes(bool invert) const {
  if (data_->range.suits_bytes(data_->type)) return *this;
  ImageData bytes;
  bytes.width = data_->width;
  bytes.height = data_->height;
  bytes.channel = data_->channel;
  bytes.range.level = data_->range.level_of_bytes();
  bytes.was_turned = data_->was_turned;
  bytes.was_cropped = data_->was_cropped;
  bytes.materials = data_->materials;
  bytes.georeference = data_->georeference;
  bytes.samples.resize(bytes.pixels());
  range_for_bytes(*data_).to_bytes(data_->type, data_->samples.data(), invert, bytes.samples);
  return ImageData::wrap(std::move(bytes));
}

Status bake(Engine& engine, const Image& image, Options options, Geometry& out) {
  options.level = options.level.value_or(image.level());
  return engine.bake(image.field(), image.materials().value_or(Field()), options, out);
}

Result<Geometry> bake(const Image& image, Options options) {
  Engine engine;
  Geometry geometry;
  if (Status status = bake(engine, image, options, geometry); !status) return status;
  return geometry;
}

}  // namespace isohull
