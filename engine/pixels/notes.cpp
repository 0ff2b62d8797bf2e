#include "isohull/notes.hpp"

#include <array>
#include <cfloat>
#include <charconv>
#include <cmath>

#include "geometry/solid_rule.hpp"
#include "pixels/row_reader.hpp"
#include "trace/survey.hpp"

namespace isohull::detail {
namespace {

/// Whether any sample is solid, or any is not.
bool has_side(const Field& field, bool invert, bool solid) {
  const double level = field.level().value_or(0);
  if (field.width() == 0 || field.height() == 0) return false;
  // The corner settles it for most pictures.
  if (SolidRule{level, invert}.is_solid(sample_at(field, 0, 0)) == solid) return true;
  RowReader rows(field);
  // Floats are quicker to compare, and the nearest one on the level's empty side splits them as the level
  // does.
  auto edge = static_cast<float>(std::clamp<double>(level, -FLT_MAX, FLT_MAX));
  if (invert ? edge < level : edge > level) edge = std::nextafter(edge, invert ? HUGE_VALF : -HUGE_VALF);
  const float sign = invert ? -1 : 1;
  const int height = field.row_stride() == 0 ? 1 : field.height();
  for (int y = 0; y < height; ++y) {
    int count = 0;
    for (const float value : rows.as_floats(y)) count += static_cast<int>(sign * value > sign * edge);
    if (count != (solid ? 0 : field.width())) return true;
  }
  return false;
}

bool has_shapes(const Geometry& geometry) {
  return !geometry.contours().empty() || !geometry.polygons().empty() || !geometry.chains().empty() ||
         !geometry.triangles().empty();
}

std::string shortest_text(double number) {
  constexpr std::size_t longest = 32;
  std::array<char, longest> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

std::string title_of(const SpriteSheet& sheet) {
  const std::u8string path = sheet.file.u8string();
  return path.empty() ? "the sheet" : std::string(path.begin(), path.end());
}

}  // namespace
}  // namespace isohull::detail

namespace isohull {

using namespace detail;

BakedImage describe_image(const Image& image, const Geometry& baked) {
  const bool invert = baked.options().invert;
  return {image.channel(),
          image.level(),
          has_shapes(baked) || has_side(image.field(), invert, true),
          has_side(image.field(), invert, false),
          {image.warnings().begin(), image.warnings().end()},
          image.is_colourful()};
}

bool is_read_as_mask(const ImageOptions& reading) {
  return !reading.level && (reading.key || !reading.solid_indices.empty() || !reading.empty_indices.empty());
}

std::string Notes::option(std::string_view name, std::string_view value) const {
  std::string text(name);
  if (spelling_ == Spelling::flags) {
    std::ranges::replace(text, '_', '-');
    return "--" + text.append(value.empty() ? "" : " ").append(value);
  }
  if (value.empty()) return text + "=";
  const char* quote = value[0] >= '0' && value[0] <= '9' ? "" : "\"";
  return text.append("=").append(quote).append(value).append(quote);
}

std::string Notes::text() const {
  std::string text;
  for (const std::string& line : lines_) text += line + "\n";
  return text;
}

Notes& Notes::add_warnings(std::span<const std::string> warnings) {
  for (const std::string& warning : warnings) lines_.push_back("warning: " + warning);
  return *this;
}

Notes& Notes::add_image(const BakedImage& image, const ImageOptions& reading) {
  add_warnings(image.warnings);
  if (image.is_colourful) {
    lines_.push_back("hint: the image is opaque and in colour, so it is cut by brightness; " +
                     option("key", "COLOUR") + " or " + option("key", "corner") +
                     " makes a background empty, and " + option("channel", "alpha") + " makes it all solid");
  }
  add_sides(image, reading);
  return *this;
}

void Notes::add_sides(const BakedImage& image, const ImageOptions& reading) {
  if (image.has_solid == image.has_empty) return;
  std::string line = image.has_solid ? "hint: the image is all solid" : "hint: the image is all empty";
  if (!is_read_as_mask(reading)) {
    line += " by its " + std::string(name(image.channel)) + " at level " + shortest_text(image.level) +
            "; try " + option("channel") + ", " + option("level") + " or " + option("invert");
  } else if (reading.key) {
    line += "; the colour of " + option("key") + " must match the background exactly";
  } else {
    line += "; " + option("solid") + " names the palette indices that are solid";
  }
  lines_.push_back(line);
}

Notes& Notes::add_corners(const Image& image) {
  if (image.is_hard_edged()) {
    lines_.push_back("hint: the image has hard edges, whose square corners the smooth outline cuts; " +
                     option("outline", "sharp") + " keeps them");
  }
  return *this;
}

Notes& Notes::add_shapes(const Geometry& geometry) {
  add_limits(geometry.options(), geometry.rings_over_max_points());
  return *this;
}

void Notes::add_limits(const Options& options, std::size_t rings_over_max_points) {
  if (rings_over_max_points > 0) {
    lines_.push_back("note: " + std::to_string(rings_over_max_points) +
                     (rings_over_max_points == 1 ? " ring stays over " : " rings stay over ") +
                     option("max_points", std::to_string(options.max_points)) +
                     ", because fewer points would break the topology");
  }
  const bool asks_to_fit = options.pixels_per_meter > 0 || options.max_chain_vertices > 0;
  if (asks_to_fit && has(options.emit, Emit::contours) && !has(options.emit, Emit::polygons | Emit::chains))
    lines_.push_back("note: contours are never fitted or split; add " + option("emit", "chains,polygons"));
}

Notes& Notes::add_sprites(const Sprites& sprites, const ImageOptions& reading) {
  // One dithered picture in a folder can have more shapes than all the others.
  constexpr std::size_t many_polygons = 100;
  const SpriteFrame* costliest = nullptr;
  std::size_t rings_over_max_points = 0;
  for (const SpriteSheet& sheet : sprites.sheets) {
    for (const std::string& warning : sheet.image.warnings())
      lines_.push_back("warning: " + title_of(sheet) + ": " + warning);
    add_grid(sheet);
    if (sheet.scale != 1) {
      lines_.push_back(
          "note: " + title_of(sheet) + " was packed at a scale of " + shortest_text(sheet.scale) +
          " (meta.scale), and the shapes are in its pixels; divide them by that for the original art");
    }
    for (const SpriteFrame& frame : sheet.frames) {
      rings_over_max_points += frame.geometry.rings_over_max_points();
      if (costliest == nullptr || frame.geometry.polygons().size() > costliest->geometry.polygons().size())
        costliest = &frame;
    }
  }
  if (costliest == nullptr) return *this;

  const Options& options = costliest->geometry.options();
  add_limits(options, rings_over_max_points);
  if (const std::size_t most = costliest->geometry.polygons().size(); most > many_polygons) {
    lines_.push_back("note: frame \"" + costliest->name + "\" has " + std::to_string(most) + " polygons; " +
                     option("min_area") + ", " + option("epsilon") + " and " + option("max_points") +
                     " give fewer");
  }
  add_backgrounds(sprites, reading, options.invert);
  return *this;
}

/// A grid should leave no more of the picture than its margin and spacing explain.
void Notes::add_grid(const SpriteSheet& sheet) {
  if (!sheet.grid || sheet.frames.empty()) return;
  const Rect last = sheet.frames.back().rect;
  const int right = last.x + last.width;
  const int bottom = last.y + last.height;
  const int slack = sheet.grid->margin + sheet.grid->spacing;
  const Field picture = sheet.image.field();
  if (picture.width() <= right + slack && picture.height() <= bottom + slack) return;
  lines_.push_back("note: " + title_of(sheet) + " is " + size_in_words(picture.width(), picture.height()) +
                   ", and the grid ends at " + std::to_string(right) + " x " + std::to_string(bottom) +
                   "; check " + option("grid") + ", " + option("margin") + " and " + option("spacing"));
}

/// Advice if some pictures have no background, or if none has anything else.
void Notes::add_backgrounds(const Sprites& sprites, const ImageOptions& reading, bool invert) {
  std::vector<const SpriteSheet*> full;
  bool has_solid = false;
  for (const SpriteSheet& sheet : sprites.sheets) {
    const Field samples = sheet.image.field();
    has_solid = has_solid || std::ranges::any_of(sheet.frames, has_shapes, &SpriteFrame::geometry) ||
                has_side(samples, invert, true);
    if (!has_side(samples, invert, false)) full.push_back(&sheet);
  }
  const Image& first = sprites.sheets[0].image;
  if (!has_solid) return add_sides({first.channel(), first.level(), false, full.empty()}, reading);
  if (full.empty() || invert) return;

  const std::string start =
      "hint: " + title_of(*full[0]) +
      (full.size() == 1 ? " has" : " and " + std::to_string(full.size() - 1) + " more have");
  const std::string outcome = ", so each frame there is its whole rectangle";
  if (reading.key) {
    lines_.push_back(start + " no pixel of the colour of " + option("key") + outcome);
  } else if (full[0]->image.channel() == Channel::alpha) {
    lines_.push_back(start + " no transparency" + outcome + "; " + option("key", "corner") +
                     " leaves out a background colour, and " + option("channel", "luma") + " reads a mask");
  }
}

}  // namespace isohull
