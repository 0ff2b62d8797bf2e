#include "capi/boundary.hpp"

#include <array>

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

Field to_field(const IsohullField* field, const char* name) {
  const IsohullField in = read_struct(field, name);
  switch (in.type) {
    case ISOHULL_UINT8:
      return field_of<std::uint8_t>(in);
    case ISOHULL_UINT16:
      return field_of<std::uint16_t>(in);
    case ISOHULL_FLOAT32:
      return field_of<float>(in);
    default:
      fail(ErrorCode::invalid_argument, std::string(name) + "->type is not a sample type");
  }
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

}  // namespace isohull::detail::capi

const char* isohull_error() { return isohull::detail::capi::latest_message.data(); }
const char* isohull_version() { return ISOHULL_VERSION; }

void isohull_options_init(IsohullOptions* options, size_t size) {
  if (options == nullptr || size < sizeof(options->size)) return;
  isohull::detail::capi::fill_struct(options, size, isohull::detail::capi::from_options({}));
}
