#include "bake/request.hpp"

#include <cmath>
#include <string>

#include "bake/option_values.hpp"

namespace isohull::detail {
namespace {

static_assert(has_a_row_for_each_member<Options, OptionTable>(),
              "each member of Options needs one row in isohull/option_table.hpp");

Status invalid(std::string message) { return {ErrorCode::invalid_argument, std::move(message)}; }

std::string size_text_of(const Field& field) {
  return std::to_string(field.width()) + " x " + std::to_string(field.height());
}

}  // namespace

Request::Request(const Kernels& chosen, const Field& samples, const Options& given,
                 const Field& given_materials)
    : kernels(chosen),
      field(samples),
      materials(given_materials.samples() != nullptr ? MaterialView(given_materials) : MaterialView()),
      options(given),
      rule{given.level.value_or(default_level(samples)), given.invert},
      surroundings{samples, 0, 0, rule},
      tolerance(Tolerance::from_pixels(given.epsilon)) {
  options.level = rule.level;
  if (options.emit == Emit::automatic) {
    options.emit = options.per_tile ? Emit::chains | Emit::polygons : Emit::hulls;
  }
  if (emits(Emit::hulls)) options.emit = options.emit | Emit::contours;
  fit_within(std::max(field.width(), field.height()));
}

void Request::fit_within(int pixels) {
  extent = pixels;
  if (options.pixels_per_meter > 0)
    limits.emplace(options.pixels_per_meter, options.per_tile ? options.tile + 1 : pixels);
}

Request::Request(const Kernels& chosen, const DrawnField& drawn, int width, int height, const Options& given)
    : Request(chosen, Field(static_cast<const std::uint8_t*>(nullptr), width, height), given) {
  surroundings.drawn = &drawn;
}

FieldPart Request::samples_of(CellRect cells, Buffer<std::uint8_t>& memory) const {
  FieldPart part(field);
  if (!is_drawn()) return part;
  part.left = std::max(cells.left, 0);
  part.top = std::max(cells.top, 0);
  const Rect area{part.left, part.top, std::min(cells.right + 1, field.width()) - part.left,
                  std::min(cells.bottom + 1, field.height()) - part.top};
  memory.assign(static_cast<std::size_t>(area.width) * static_cast<std::size_t>(area.height), 0);
  surroundings.drawn->draw(area, memory.data());
  part.samples = Field(memory.data(), area.width, area.height);
  return part;
}

Status validate(const Field& field) {
  if (field.width() < 0 || field.height() < 0)
    return invalid("the field has a negative size: " + size_text_of(field));
  if (field.width() > max_field_side || field.height() > max_field_side) {
    return {ErrorCode::too_large, "the field is " + size_text_of(field) + " px, and a side may be at most " +
                                      std::to_string(max_field_side)};
  }
  if (field.samples() == nullptr && field.width() > 0 && field.height() > 0) {
    return invalid("the field's samples are null");
  }
  if (!std::isfinite(default_level(field))) return invalid("the field's level must be a finite number");
  return {};
}

Status validate_materials(const Field& materials, const Field& field) {
  if (materials.type() != SampleType::uint8) return invalid("materials must be uint8");
  if (materials.width() != field.width() || materials.height() != field.height())
    return invalid("the materials are " + size_text_of(materials) + " px, but the field is " +
                   size_text_of(field));
  if (materials.samples() == nullptr && materials.width() > 0 && materials.height() > 0)
    return invalid("the materials are null");
  return {};
}

}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Status validate(const Options& options) {
  Status status;
  visit_options(
      [&status](const OptionRow& row, const auto& value) {
        const std::optional<double> number = option_number(value);
        if (status && number && !row.range.contains(*number))
          status = invalid(std::string(row.name).append(" ").append(row.complaint));
      },
      options);
  if (!status) return status;
  if (options.per_tile && options.tile <= options.pixels_per_meter / 50) {
    return invalid("tile must be over 2 cm at this scale, or Box2D could hold nothing of it");
  }
  if (options.per_tile && has(options.emit, Emit::contours | Emit::hulls)) {
    return invalid("per_tile gives chains, polygons and triangles, not contours or hulls");
  }
  if (options.per_tile && options.max_points > 0)
    return invalid("max_points counts the vertices of whole rings, which per_tile cuts apart");
  if (options.outline == OutlineStyle::blocky && options.max_points > 0)
    return invalid("max_points cannot be met by a blocky outline, which keeps every corner");
  if (options.outline == OutlineStyle::blocky && options.grow != std::floor(options.grow))
    return invalid("grow must be a whole number for a blocky outline, which follows whole pixels");
  return {};
}

}  // namespace isohull
