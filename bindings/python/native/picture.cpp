#include "picture.hpp"

namespace isohull::python {
namespace {

constexpr int source_item = 0;
constexpr int white_item = 1;
constexpr int channel_item = 2;
constexpr int key_item = 3;
constexpr int solid_item = 4;
constexpr int no_data_item = 5;

template <class T>
T keyword_of(const nb::tuple& picture, int item, const char* complaint) {
  T value{};
  if (!nb::try_cast(picture[item], value)) throw nb::type_error(complaint);
  return value;
}

bool is_file(nb::handle source) {
  return nb::isinstance<nb::str>(source) || nb::isinstance<nb::bytes>(source);
}

}  // namespace

Picture::Picture(const nb::tuple& given, std::optional<double> level)
    : array_(is_file(given[source_item]) ? nb::none() : nb::object(given[source_item])),
      source_(given[source_item]) {
  if (array_.is_given()) {
    pixels_ = array_.pixels();
    pixels_.white = nb::cast<double>(given[white_item]);
  } else if (nb::isinstance<nb::str>(source_)) {
    path_ = nb::cast<std::filesystem::path>(source_);
  } else {
    file_ = span_of(nb::borrow<nb::bytes>(source_));
  }
  options.level = level;
  options.channel = *parse_channel(keyword_of<std::string>(given, channel_item, "channel must be a string"));
  if (!given[key_item].is_none()) options.key = *parse_colour_key(nb::cast<std::string>(given[key_item]));
  options.solid_indices =
      keyword_of<std::vector<int>>(given, solid_item, "solid must be a list of whole numbers");
  options.no_data = keyword_of<std::optional<double>>(given, no_data_item, "nodata must be a number");
  options = indices_as_mask(std::move(options));
}

void Picture::treat_as_sprites() {
  options = array_.is_given() ? alpha_by_default(options, pixels_) : alpha_by_default(options);
}

Image Picture::read(const Cancellation* cancellation) const {
  ImageOptions reading = options;
  reading.cancellation = cancellation;
  if (array_.is_given()) return *Image::view_of(pixels_, reading);
  return file_ ? *decode_image(*file_, reading) : *read_image(path_, reading);
}

}  // namespace isohull::python
