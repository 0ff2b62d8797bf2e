#include "capi/boundary.hpp"

#include <array>
#include <cmath>

namespace isohull::capi {
namespace {

static_assert(static_cast<int>(ErrorCode::invalid_argument) == ISOHULL_INVALID_ARGUMENT &&
              static_cast<int>(ErrorCode::corrupt) == ISOHULL_CORRUPT);

/// Of a fixed size, so that even running out of memory can be reported.
thread_local std::array<char, 8192> latest_message{};

IsohullStatus record(IsohullStatus status, std::string_view message) {
  latest_message[message.copy(latest_message.data(), latest_message.size() - 1)] = '\0';
  return status;
}

template <class T>
Field field_of(const IsohullField& field) {
  return {static_cast<const T*>(field.samples), field.width, field.height, field.row_stride,
          field.sample_stride != 0 ? field.sample_stride : 1};
}

}  // namespace

IsohullStatus record_failure() noexcept {
  try {
    throw;
  } catch (const Failure& failure) {
    return record(static_cast<IsohullStatus>(failure.status.code()), failure.status.message());
  } catch (const std::bad_alloc&) {
    return record(ISOHULL_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return record(ISOHULL_INTERNAL, error.what());
  } catch (...) {
    return record(ISOHULL_INTERNAL, "an unknown exception");
  }
}

void check_size(std::size_t size, std::size_t least, const char* name) {
  constexpr std::size_t beyond_any_struct = 1 << 16;
  if (size >= least && size < beyond_any_struct) return;
  fail(ErrorCode::invalid_argument, std::string(name) + "->size is " + std::to_string(size) +
                                        "; set it to the struct's size, " + std::to_string(least));
}

Field to_field(const IsohullField* field, const char* name) {
  switch (read_struct(field, name).type) {
    case ISOHULL_UINT8:
      return field_of<std::uint8_t>(*field);
    case ISOHULL_UINT16:
      return field_of<std::uint16_t>(*field);
    case ISOHULL_FLOAT32:
      return field_of<float>(*field);
    default:
      fail(ErrorCode::invalid_argument, std::string(name) + "->type is not a sample type");
  }
}

Options to_options(const IsohullOptions* options) {
  if (options == nullptr) return {};
  const IsohullOptions& in = read_struct(options, "options");
  return {.level = std::isnan(in.level) ? std::nullopt : std::optional(in.level),
          .invert = in.invert != 0,
          .epsilon = in.epsilon,
          .min_area = in.min_area,
          .emit = static_cast<Emit>(in.emit),
          .per_tile = in.per_tile != 0,
          .tile = in.tile,
          .max_vertices = in.max_vertices,
          .pixels_per_meter = in.pixels_per_meter,
          .max_chain_vertices = in.max_chain_vertices};
}

void from_options(const Options& options, IsohullOptions& out) {
  out = {.size = out.size,
         .emit = static_cast<std::uint32_t>(options.emit),
         .level = options.level.value_or(std::nan("")),
         .epsilon = options.epsilon,
         .min_area = options.min_area,
         .pixels_per_meter = options.pixels_per_meter,
         .invert = options.invert ? 1 : 0,
         .per_tile = options.per_tile ? 1 : 0,
         .tile = options.tile,
         .max_vertices = options.max_vertices,
         .max_chain_vertices = options.max_chain_vertices,
         .reserved = 0};
}

std::filesystem::path to_path(const char* utf8) {
  const std::string_view text = &given(utf8, "a path");
  return std::u8string(text.begin(), text.end());
}

void copy_out(std::span<const std::byte> content, void* bytes, std::size_t room, std::size_t* length) {
  given(length, "length") = content.size();
  if (bytes == nullptr) return;
  if (room < content.size())
    fail(ErrorCode::invalid_argument, "that needs room for " + std::to_string(content.size()) + " bytes");
  std::copy(content.begin(), content.end(), static_cast<std::byte*>(bytes));
}

}  // namespace isohull::capi

const char* isohull_error() { return isohull::capi::latest_message.data(); }
const char* isohull_version() { return ISOHULL_VERSION; }

void isohull_options_init(IsohullOptions* options, size_t size) {
  if (options == nullptr || size < sizeof(options->size)) return;
  IsohullOptions defaults{};
  defaults.size = static_cast<std::uint32_t>(size);
  isohull::capi::from_options({}, defaults);
  std::memset(options, 0, size);
  std::memcpy(options, &defaults, std::min(size, sizeof(defaults)));
}
