#include "pixels/filters.hpp"

#include <climits>
#include <cmath>

#include "geometry/sorting.hpp"
#include "pixels/channels.hpp"

namespace isohull::detail {
namespace {

double white_of(const PixelForm& form) { return std::max(form.max_value, 1.0); }

/// Where a part of the upright picture is among the stored rows.
Rect as_stored(const PixelForm& form, Rect part) {
  const Rect whole = upright_area(form);
  if (form.is_mirrored()) part.x = whole.width - part.x - part.width;
  if (form.is_flipped()) part.y = whole.height - part.y - part.height;
  return form.is_transposed() ? Rect{part.y, part.x, part.height, part.width} : part;
}

class Filter : public Decoder {
 public:
  explicit Filter(std::unique_ptr<Decoder> source) : source_(std::move(source)) { form_ = source_->form(); }

  const std::vector<std::string>& warnings() const override { return source_->warnings(); }
  std::span<const std::uint8_t> missing_in_row() const override { return source_->missing_in_row(); }

 protected:
  void give_bytes() {
    form_.channels = 1;
    form_.type = SampleType::uint8;
    form_.max_value = UINT8_MAX;
    form_.has_indices = false;
    form_.doubt = {};
  }

  /// Fills `bytes_` with `byte_of(pixel)` for each pixel of a row of the source.
  template <class ByteOf>
  const std::uint8_t* map_pixels(const void* row, const ByteOf& byte_of) {
    const PixelForm& form = source_->form();
    bytes_.resize(form.columns());
    with_type(form.type, [&]<class T>(T) {
      for (std::size_t x = 0; x < bytes_.size(); ++x)
        bytes_[x] = static_cast<std::uint8_t>(byte_of(static_cast<const T*>(row) + x * form.channels));
    });
    return bytes_.data();
  }

  std::unique_ptr<Decoder> source_;
  Buffer<std::uint8_t> bytes_;
};

class CropFilter final : public Filter {
 public:
  CropFilter(std::unique_ptr<Decoder> source, Rect upright)
      : Filter(std::move(source)), part_(as_stored(form_, upright)) {
    form_.is_cropped = upright != upright_area(form_);
    form_.width = part_.width;
    form_.height = part_.height;
    if (form_.georeference)
      form_.georeference->origin = form_.georeference->to_map({1.0 * part_.x, 1.0 * part_.y});
    const Rect given = source_->narrow_to(part_);
    part_.x -= given.x;
    part_.y -= given.y;
  }

  std::span<const std::uint8_t> missing_in_row() const override {
    const std::span<const std::uint8_t> missing = source_->missing_in_row();
    return missing.empty() ? missing : missing.subspan(left(), form_.columns());
  }

 private:
  std::size_t left() const { return static_cast<std::size_t>(part_.x); }

  const void* decode_row(std::size_t row) override {
    for (int skipped = 0; row == 0 && skipped < part_.y; ++skipped) source_->next_row();
    return static_cast<const std::uint8_t*>(source_->next_row()) +
           left() * form_.channels * size_of(form_.type);
  }

  void decode_samples(std::size_t row, Channel channel, void* samples) override {
    const std::size_t size = size_of(form_.type);
    bytes_.resize(source_->form().columns() * size);
    for (int skipped = 0; row == 0 && skipped < part_.y; ++skipped)
      source_->next_samples(channel, bytes_.data());
    source_->next_samples(channel, bytes_.data());
    std::copy_n(&bytes_[left() * size], form_.columns() * size, static_cast<std::uint8_t*>(samples));
  }

  /// Among the rows that the source gives.
  Rect part_;
};

class ScaleFilter final : public Filter {
 public:
  ScaleFilter(std::unique_ptr<Decoder> source, Scale scale) : Filter(std::move(source)) {
    form_.max_value = scale.white;
    form_.doubt = scale.doubt;
    // Whole numbers could not hold the luma of colours that are 0 or 1.
    if (scale.white == 1 && form_.colours() > 1) form_.type = SampleType::float32;
  }

 private:
  const void* decode_row(std::size_t) override {
    const void* row = source_->next_row();
    if (form_.type == source_->form().type) return row;
    floats_.resize(form_.columns() * form_.channels);
    with_type(source_->form().type,
              [&]<class T>(T) { std::copy_n(static_cast<const T*>(row), floats_.size(), floats_.data()); });
    return floats_.data();
  }

  Buffer<float> floats_;
};

class NoDataFilter final : public Filter {
 public:
  NoDataFilter(std::unique_ptr<Decoder> source, double value, Channel channel)
      : Filter(std::move(source)),
        value_(no_data_as_stored(form_.type, value)),
        end_colour_(form_.colours()) {
    if (form_.colours() > 1 && channel >= Channel::red && channel <= Channel::blue) {
      first_colour_ = static_cast<std::size_t>(channel) - static_cast<std::size_t>(Channel::red);
      end_colour_ = first_colour_ + 1;
    }
  }

  std::span<const std::uint8_t> missing_in_row() const override { return bytes_; }

 private:
  const void* decode_row(std::size_t) override {
    const void* row = source_->next_row();
    map_pixels(row, [&](const auto* pixel) {
      return std::all_of(pixel + first_colour_, pixel + end_colour_, [&](double value) {
        return value == value_ || (std::isnan(value) && std::isnan(value_));
      });
    });
    const std::span<const std::uint8_t> named_by_file = source_->missing_in_row();
    for (std::size_t x = 0; x < named_by_file.size(); ++x) bytes_[x] |= named_by_file[x];
    return row;
  }

  double value_;
  /// The colours that must have that value.
  std::size_t first_colour_ = 0;
  std::size_t end_colour_;
};

class MaskFilter final : public Filter {
 public:
  MaskFilter(std::unique_ptr<Decoder> source, std::unique_ptr<Decoder> mask)
      : Filter(std::move(source)), mask_(std::move(mask)) {}

  std::span<const std::uint8_t> missing_in_row() const override { return bytes_; }

  Rect narrow_to(Rect needed) override {
    const Rect given = source_->narrow_to(needed);
    form_ = source_->form();
    mask_ = crop_rows(std::move(mask_), given);
    return given;
  }

 private:
  const void* decode_row(std::size_t) override {
    const void* row = source_->next_row();
    const auto* is_valid = static_cast<const std::uint8_t*>(mask_->next_row());
    const std::span<const std::uint8_t> missing = source_->missing_in_row();
    bytes_.resize(form_.columns());
    for (std::size_t x = 0; x < bytes_.size(); ++x)
      bytes_[x] = is_valid[x] == 0 || (!missing.empty() && missing[x] != 0) ? 1 : 0;
    return row;
  }

  std::unique_ptr<Decoder> mask_;
};

class KeyFilter final : public Filter {
 public:
  KeyFilter(std::unique_ptr<Decoder> source, const StoredColour& key) : Filter(std::move(source)), key_(key) {
    give_bytes();
  }

 private:
  const void* decode_row(std::size_t) override {
    const PixelForm& form = source_->form();
    const std::size_t step = form.colours() == 1 ? 0 : 1;
    return map_pixels(source_->next_row(), [&, white = white_of(form)](const auto* pixel) -> double {
      const auto matches = [&](std::size_t colour) {
        return std::abs(pixel[colour * step] - key_.rgb[colour]) <= key_.tolerance;
      };
      if (matches(0) && matches(1) && matches(2)) return 0;
      if (!form.has_alpha()) return UINT8_MAX;
      const double alpha = pixel[form.colours()];
      return alpha > 0 ? std::min(alpha, white) * UINT8_MAX / white : 0;
    });
  }

  StoredColour key_;
};

class IndexFilter final : public Filter {
 public:
  IndexFilter(std::unique_ptr<Decoder> source, const ImageOptions& options)
      : Filter(std::move(source)),
        are_listed_solid_(options.empty_indices.empty()),
        listed_(are_listed_solid_ ? options.solid_indices : options.empty_indices) {
    sort_items(listed_);
    form_.channels = 1;
    form_.has_indices = true;
    if (!listed_.empty()) give_bytes();
  }

 private:
  const void* decode_row(std::size_t) override {
    const void* row = source_->next_row();
    if (has_colour(source_->form(), row, 0))
      fail(ErrorCode::unsupported,
           "the picture is in colour and has no palette, so it has no indices; try --key");
    if (listed_.empty()) {
      bytes_.resize(form_.row_bytes());
      pick_channel(source_->form(), Channel::red, row, bytes_.data());
      return bytes_.data();
    }
    return map_pixels(row, [&](const auto* pixel) {
      const double index = pixel[0];
      const auto found = std::lower_bound(listed_.begin(), listed_.end(), index);
      const bool is_listed = found != listed_.end() && *found == index;
      return is_listed == are_listed_solid_ && !std::isnan(index) ? UINT8_MAX : 0;
    });
  }

  bool are_listed_solid_;
  std::vector<int> listed_;
};

}  // namespace

Rect upright_area(const PixelForm& form) {
  return form.is_transposed() ? Rect{0, 0, form.height, form.width} : Rect{0, 0, form.width, form.height};
}

std::unique_ptr<Decoder> crop_rows(std::unique_ptr<Decoder> source, Rect upright) {
  const Rect whole = upright_area(source->form());
  const auto [x, y, width, height] = upright;
  if (std::min(x, y) < 0 || std::min(width, height) < 1 || width > whole.width - x ||
      height > whole.height - y) {
    fail(ErrorCode::invalid_argument, "the crop " + std::to_string(x) + "," + std::to_string(y) + "," +
                                          std::to_string(width) + "," + std::to_string(height) +
                                          " does not lie within the picture, which is " +
                                          size_in_words(whole.width, whole.height));
  }
  return std::make_unique<CropFilter>(std::move(source), upright);
}

std::unique_ptr<Decoder> apply_scale(std::unique_ptr<Decoder> source, Scale scale) {
  return std::make_unique<ScaleFilter>(std::move(source), scale);
}

std::unique_ptr<Decoder> mark_no_data(std::unique_ptr<Decoder> source, double value, Channel channel) {
  return std::make_unique<NoDataFilter>(std::move(source), value, channel);
}

std::unique_ptr<Decoder> apply_mask(std::unique_ptr<Decoder> source, std::unique_ptr<Decoder> mask) {
  const PixelForm& form = mask->form();
  if (form.width != source->form().width || form.height != source->form().height) {
    fail(ErrorCode::corrupt, "its mask is " + size_in_words(form.width, form.height) +
                                 ", but the picture is " +
                                 size_in_words(source->form().width, source->form().height));
  }
  if (form.channels != 1 || form.type != SampleType::uint8)
    fail(ErrorCode::unsupported, "its mask must be one band of up to 8 bits");
  return std::make_unique<MaskFilter>(std::move(source), std::move(mask));
}

StoredColour stored_colour(const PixelForm& form, std::uint32_t rgb) {
  const double step = white_of(form) / UINT8_MAX;
  const auto part = [&](int place) { return (rgb >> place * CHAR_BIT & UINT8_MAX) * step; };
  return {{part(2), part(1), part(0)}, step / 2};
}

std::optional<std::uint32_t> to_rgb(const PixelForm& form, const StoredColour& colour) {
  if (colour.tolerance < 0) return std::nullopt;
  std::uint32_t rgb = 0;
  for (const double part : colour.rgb)
    rgb = rgb << CHAR_BIT | static_cast<std::uint8_t>(std::lround(part * UINT8_MAX / white_of(form)));
  return rgb;
}

StoredColour corner_colour(Decoder& unread) {
  const PixelForm& form = unread.form();
  constexpr StoredColour no_colour{.tolerance = -1};
  if (form.width == 0 || form.height == 0) return no_colour;
  const Rect corner = as_stored(form, {0, 0, 1, 1});
  for (int skipped = 0; skipped < corner.y; ++skipped) unread.next_row();
  return with_type(form.type, [&]<class T>(T) {
    const T* pixel =
        static_cast<const T*>(unread.next_row()) + static_cast<std::size_t>(corner.x) * form.channels;
    if (form.has_alpha() && pixel[form.colours()] == 0) return no_colour;
    StoredColour key;
    for (std::size_t colour = 0; colour < key.rgb.size(); ++colour)
      key.rgb[colour] = pixel[colour % form.colours()];
    return key;
  });
}

std::unique_ptr<Decoder> apply_key(std::unique_ptr<Decoder> source, const StoredColour& key) {
  return std::make_unique<KeyFilter>(std::move(source), key);
}

std::unique_ptr<Decoder> take_indices(std::unique_ptr<Decoder> source, const ImageOptions& options) {
  return std::make_unique<IndexFilter>(std::move(source), options);
}

}  // namespace isohull::detail
