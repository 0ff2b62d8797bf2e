// What a TIFF says about the land that it shows: the tags of OGC GeoTIFF 1.1, and GDAL's for missing data.
#pragma once

#include "formats/decode/tiff_file.hpp"

namespace isohull::detail {

std::optional<Georeference> georeference_of(const TiffFile& tiff);
std::optional<double> no_data_value_of(const TiffFile& tiff);

}  // namespace isohull::detail
