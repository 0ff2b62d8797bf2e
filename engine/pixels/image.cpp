#include "pixels/image.hpp"

#include <cmath>

#include "pixels/row_reader.hpp"

namespace isohull::detail {

ValueRange ValueRange::of(const PixelForm& form, Channel channel, std::optional<double> level) {
  constexpr double between_first_indices = 0.5;
  const bool is_all_opaque = channel == Channel::alpha && !form.has_alpha();
  const double white = is_all_opaque ? std::max(form.max_value, 1.0) : form.max_value;
  if (!level && form.has_indices) level = between_first_indices;
  if (!level && !is_all_opaque && !form.doubt.empty())
    fail(ErrorCode::invalid_argument,
         std::string("give a level, because the values do not tell one: ").append(form.doubt));
  ValueRange range = up_to(white, level.value_or(white / 2));
  // A file of bytes is never scaled, so that a level which is meant for 16 bits is noticed.
  range.is_of_bytes |= form.values == Values::of_file && form.type == SampleType::uint8 && white == UINT8_MAX;
  return range;
}

Field ImageData::field() const {
  if (borrowed) return *borrowed;
  return with_type(
      type, [&]<class T>(T) { return Field(reinterpret_cast<const T*>(samples.data()), width, height); });
}

void DensityRange::add_row(std::span<const float> row) {
  const double level = all_.level;
  const auto note_pair = [&](double a, double b) {
    if ((a > level) != (b > level) && std::isfinite(a + b))
      reach_ = std::max({reach_, std::abs(a - level), std::abs(b - level)});
  };
  for (std::size_t x = 0; x < row.size(); ++x) {
    if (!std::isfinite(row[x])) continue;
    all_.low = std::min<double>(all_.low, row[x]);
    all_.high = std::max<double>(all_.high, row[x]);
    if (x > 0) note_pair(row[x - 1], row[x]);
    if (!above_.empty()) note_pair(above_[x], row[x]);
  }
  above_.assign(row.begin(), row.end());
}

ValueRange DensityRange::for_bytes() const {
  const double level = all_.level;
  return level + reach_ > level ? ValueRange{level - reach_, level + reach_, level, true, false} : all_;
}

namespace {

/// The image's range, which is still open if it is a density.
ValueRange range_up_to_white(const ImageData& image) {
  if (!image.range.is_open || image.range.is_density) return image.range;
  const double level = image.range.level;
  return ValueRange::up_to(scale_of(pixels_of(image.field()), {.level = level}, Values::of_array).white,
                           level);
}

DensityRange density_range(const ImageData& image, const ValueRange& open) {
  DensityRange range(open);
  RowReader rows(image.field());
  for (int y = 0; y < image.height; ++y) range.add_row(rows.as_floats(y));
  return range;
}

}  // namespace

ValueRange range_of(const ImageData& image) {
  const ValueRange range = range_up_to_white(image);
  return range.is_open ? density_range(image, range).of_all() : range;
}

ValueRange range_for_bytes(const ImageData& image) {
  const ValueRange range = range_up_to_white(image);
  return range.is_density ? density_range(image, range).for_bytes() : range;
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
      const bool is_high = invert ? !(value < level) : value > level;
      if (is_missing || is_of_bytes) {
        const double whole = is_high ? std::ceil(value) : std::floor(value);
        bytes[i] = static_cast<std::uint8_t>(is_missing ? empty : std::clamp(whole, 0.0, 255.0));
        continue;
      }
      const double scaled = 128 + (value - level) * scale;
      bytes[i] = static_cast<std::uint8_t>(is_high ? std::clamp(scaled, 128.0, 255.0)
                                                   : std::clamp(scaled, 0.0, 127.0));
    }
  });
}

namespace {

Image converted_to_bytes(const ImageData& image, const ValueRange& range, bool invert) {
  ImageData bytes;
  bytes.width = image.width;
  bytes.height = image.height;
  bytes.channel = image.channel;
  bytes.range.level = range.level_of_bytes();
  bytes.was_turned = image.was_turned;
  bytes.was_cropped = image.was_cropped;
  bytes.materials = image.materials;
  bytes.georeference = image.georeference;
  bytes.samples.resize(bytes.pixels());
  RowReader rows(image.field());
  const auto width = static_cast<std::size_t>(image.width);
  for (int y = 0; y < image.height; ++y)
    range.to_bytes(image.type, rows.at(y), invert,
                   {bytes.samples.data() + static_cast<std::size_t>(y) * width, width});
  return ImageData::wrap(std::move(bytes));
}

}  // namespace

Image own_bytes_of(const Image& image, bool invert) {
  const Image bytes = image.to_bytes(invert);
  const ImageData& data = ImageData::of(bytes);
  return data.borrowed ? converted_to_bytes(data, range_of(data), invert) : bytes;
}

}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Point Georeference::to_map(Point pixels) const {
  return {origin.x + pixels.x * right.x + pixels.y * down.x,
          origin.y + pixels.x * right.y + pixels.y * down.y};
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

Field Image::field() const { return data_->field().with_level(level()); }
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
  const ValueRange range = range_for_bytes(*data_);
  return range.suits_bytes(data_->type) ? *this : converted_to_bytes(*data_, range, invert);
}

Status bake(Engine& engine, const Image& image, const Options& options, Geometry& out,
            const Cancellation* cancellation) {
  return engine.bake(image.field(), image.materials().value_or(Field()), options, out, cancellation);
}

Result<Geometry> bake(const Image& image, const Options& options) {
  Engine engine;
  Geometry geometry;
  if (Status status = bake(engine, image, options, geometry); !status) return status;
  return geometry;
}

}  // namespace isohull
