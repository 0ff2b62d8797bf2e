#include "formats/decode/geotiff.hpp"

#include <boost/algorithm/string/trim.hpp>
#include <boost/lexical_cast/try_lexical_convert.hpp>
#include <cmath>

namespace isohull::detail {
namespace {

constexpr std::uint32_t pixel_scale_tag = 33550;
constexpr std::uint32_t tie_points_tag = 33922;
constexpr std::uint32_t transformation_tag = 34264;
constexpr std::uint32_t geo_keys_tag = 34735;
constexpr std::uint32_t no_data_tag = 42113;

constexpr std::uint16_t model_type_key = 1024;
constexpr std::uint16_t raster_type_key = 1025;
constexpr std::uint16_t geographic_system_key = 2048;
constexpr std::uint16_t projected_system_key = 3072;

/// 0 if it is missing. After a header, each key has four numbers: its id, 0 if its value is in place, a
/// count, and that value.
int geo_key(const TiffFile& tiff, std::uint16_t key) {
  constexpr std::size_t entry_size = 4;
  const std::span keys = tiff.list<std::uint16_t>(geo_keys_tag, TIFF_SHORT);
  for (std::size_t entry = entry_size; entry + entry_size <= keys.size(); entry += entry_size) {
    if (keys[entry] == key && keys[entry + 1] == 0) return keys[entry + 3];
  }
  return 0;
}

}  // namespace

std::optional<Georeference> georeference_of(const TiffFile& tiff) {
  const std::span matrix = tiff.list<double>(transformation_tag, TIFF_DOUBLE);  // 4 x 4, row by row.
  const std::span scale = tiff.list<double>(pixel_scale_tag, TIFF_DOUBLE);
  const std::span tie =
      tiff.list<double>(tie_points_tag, TIFF_DOUBLE);  // x, y and z in the image, then on the map.
  Georeference place;
  if (scale.size() >= 2 && tie.size() >= 6) {
    place = {{tie[3] - tie[0] * scale[0], tie[4] + tie[1] * scale[1]}, {scale[0], 0}, {0, -scale[1]}};
  } else if (matrix.size() == 16) {
    place = {{matrix[3], matrix[7]}, {matrix[0], matrix[4]}, {matrix[1], matrix[5]}};
  } else {
    return std::nullopt;
  }
  constexpr int numbers_name_centres = 2;
  if (geo_key(tiff, raster_type_key) == numbers_name_centres) place.origin = place.to_map({-0.5, -0.5});
  const Point far = place.to_map({max_field_side, max_field_side});
  if (!std::isfinite(far.x) || !std::isfinite(far.y)) return std::nullopt;

  constexpr int geographic_model = 2;
  constexpr int user_defined = 32767;
  const bool is_geographic = geo_key(tiff, model_type_key) == geographic_model;
  const int code = geo_key(tiff, is_geographic ? geographic_system_key : projected_system_key);
  place.epsg = code < user_defined ? code : 0;
  return place;
}

std::optional<double> no_data_value_of(const TiffFile& tiff) {
  const std::span stored = tiff.list<char>(no_data_tag, TIFF_ASCII);
  const std::string text = boost::trim_copy(std::string(stored.begin(), std::ranges::find(stored, '\0')));
  double value = 0;
  return boost::conversion::try_lexical_convert(text, value) ? std::optional(value) : std::nullopt;
}

}  // namespace isohull::detail
