#include "capi/boundary.hpp"

#include <array>
#include <limits>
#include <utility>

namespace isohull::detail::capi {
namespace {

static_assert(static_cast<int>(ErrorCode::invalid_argument) == ISOHULL_INVALID_ARGUMENT &&
              static_cast<int>(ErrorCode::corrupt) == ISOHULL_CORRUPT);

/// Of a fixed size, so that even running out of memory can be reported.
thread_local std::array<char, 8192> latest_message{};

IsohullStatus record(IsohullStatus status, std::string_view message) {
  latest_message[message.copy(latest_message.data(), latest_message.size() - 1)] = '\0';
  return status;
}

/// Refuses a stride with which the field could not lie in memory, so that no offset into it overflows.
std::ptrdiff_t checked_stride(std::int64_t stride, std::int32_t steps, const char* name) {
  const std::int64_t most =
      std::numeric_limits<std::ptrdiff_t>::max() / std::max(std::abs(std::int64_t{steps}), std::int64_t{1});
  if (stride < -most || stride > most)
    fail(ErrorCode::too_large, std::string(name) + " has a stride that is too large for this machine");
  return static_cast<std::ptrdiff_t>(stride);
}

template <class T>
Field field_of(const IsohullField& field, const char* name) {
  const std::ptrdiff_t across =
      checked_stride(field.sample_stride != 0 ? field.sample_stride : 1, field.width, name);
  const auto* const samples = static_cast<const T*>(field.samples);
  Field view = Field(samples, field.width, field.height, 1, across).with_first_row_repeated();
  if (field.row_stride != ISOHULL_SAME_ROW) {
    const std::int64_t down = field.row_stride != 0 ? field.row_stride : field.width * across;
    view = {samples, field.width, field.height, checked_stride(down, field.height, name), across};
  }
  return field.has_level != 0 ? view.with_level(field.level) : view;
}

}  // namespace

IsohullStatus record_failure() noexcept {
  try {
    throw;
  } catch (const Failure& failure) {
    return record(static_cast<IsohullStatus>(failure.status.code()), failure.status.message());
  } catch (const StatusError& error) {
    return record(static_cast<IsohullStatus>(error.status().code()), error.status().message());
  } catch (const std::length_error&) {
    return record(ISOHULL_TOO_LARGE, "a count is more than this machine's memory could hold");
  } catch (const std::bad_alloc&) {
    return record(ISOHULL_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return record(ISOHULL_INTERNAL, error.what());
  } catch (...) {
    return record(ISOHULL_INTERNAL, "an unknown exception");
  }
}

IsohullStatus refuse_without_io(const char* function) noexcept {
  return call([function] {
    fail(ErrorCode::unsupported,
         std::string(function) +
             " needs the image and file library, and isohull was built with ISOHULL_IO=OFF");
  });
}

void refuse_size(const char* name, std::size_t size, std::size_t expected) {
  const char* const cause = size == 0 ? "set it to the struct's sizeof"
                                      : "build with the headers of this library, isohull " ISOHULL_VERSION;
  fail(ErrorCode::invalid_argument, std::string(name) + "->size is " + std::to_string(size) + ", not " +
                                        std::to_string(expected) + "; " + cause);
}

std::uint8_t to_material(std::uint32_t material, const char* name) {
  if (material > UINT8_MAX) fail(ErrorCode::invalid_argument, std::string(name) + " must be from 0 to 255");
  return static_cast<std::uint8_t>(material);
}

Field to_field(const IsohullField* field, const char* name) {
  const IsohullField in = read_struct(field, name);
  switch (in.type) {
    case ISOHULL_UINT8:
      return field_of<std::uint8_t>(in, name);
    case ISOHULL_UINT16:
      return field_of<std::uint16_t>(in, name);
    case ISOHULL_FLOAT32:
      return field_of<float>(in, name);
    default:
      fail(ErrorCode::invalid_argument, std::string(name) + "->type is not a sample type");
  }
}

Field materials_of(const IsohullField* field) {
  check_size(field, "field");
  return field->materials != nullptr ? to_field(field->materials, "materials") : Field();
}

Colours colours_in(const IsohullField* field) {
  check_size(field, "field");
  if (field->colours == nullptr) return {};
  if (!std::in_range<std::ptrdiff_t>(field->colour_stride))
    fail(ErrorCode::invalid_argument, "colour_stride is too large");
  return {field->colours, field->width, field->height, static_cast<std::ptrdiff_t>(field->colour_stride)};
}

IsohullField from_field(const Field& field) {
  return {.size = sizeof(IsohullField),
          .type = static_cast<std::int32_t>(field.type()),
          .samples = field.samples(),
          .width = field.width(),
          .height = field.height(),
          .row_stride = field.row_stride(),
          .sample_stride = field.sample_stride(),
          .materials = nullptr,
          .level = field.level().value_or(0),
          .has_level = from_bool(field.level().has_value()),
          .colours = nullptr,
          .colour_stride = 0};
}

void require_room(std::size_t room, std::uint64_t needed, const char* unit) {
  if (room < needed)
    fail(ErrorCode::invalid_argument, "that needs room for " + std::to_string(needed) + " " + unit);
}

std::size_t samples_in(Rect area, std::size_t room) {
  if (area.width < 0 || area.height < 0)
    fail(ErrorCode::invalid_argument, "the width or the height is negative");
  const auto count = static_cast<std::uint64_t>(std::int64_t{area.width} * area.height);
  require_room(room, count, "samples");
  return static_cast<std::size_t>(count);
}

void copy_out(std::span<const std::byte> content, void* bytes, std::size_t room, std::size_t* length) {
  given(length, "length") = content.size();
  if (bytes == nullptr) return;
  require_room(room, content.size(), "bytes");
  std::copy(content.begin(), content.end(), static_cast<std::byte*>(bytes));
}

}  // namespace isohull::detail::capi

const char* isohull_error() { return isohull::detail::capi::latest_message.data(); }
const char* isohull_version() { return ISOHULL_VERSION; }
int32_t isohull_has_io() { return ISOHULL_HAS_IO; }
