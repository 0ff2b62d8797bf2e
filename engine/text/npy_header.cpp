#include "text/npy_header.hpp"

#include <array>

#include "platform/file.hpp"
#include "text/json_file.hpp"

namespace isohull::detail {
namespace {

std::string replaced(std::string_view text, std::string_view old, std::string_view with) {
  std::string result;
  for (std::size_t at = text.find(old); at != text.npos; at = text.find(old)) {
    result.append(text.substr(0, at)).append(with);
    text.remove_prefix(at + old.size());
  }
  return result.append(text);
}

}  // namespace

/// The header is a Python dictionary, which a few replacements turn into JSON.
NpyHeader read_npy_header(std::FILE* file) {
  constexpr std::size_t version_at = 6;
  constexpr std::uint32_t longest_header = 1 << 16;
  const auto read = [file](void* out, std::size_t count) {
    if (std::fread(out, 1, count, file) < count) require(short_read(file, "the header ends early"));
  };
  std::array<char, version_at + 2> start{};
  read(start.data(), start.size());
  std::uint32_t length = 0;
  read(&length, start[version_at] == 1 ? sizeof(std::uint16_t) : sizeof(std::uint32_t));
  std::string text(std::min(length, longest_header), '\0');
  read(text.data(), text.size());
  for (const auto& [in_python, in_json] : {std::pair{" ", ""},
                                           {"'", "\""},
                                           {"(", "["},
                                           {")", "]"},
                                           {",]", "]"},
                                           {",}", "}"},
                                           {"True", "true"},
                                           {"False", "false"}})
    text = replaced(text, in_python, in_json);
  const Result<nlohmann::json> parsed = guarded([&] { return parse_json_file(text); });
  nlohmann::json header = parsed ? *parsed : nlohmann::json();
  if (!header.is_object() || !header["shape"].is_array() || !header["fortran_order"].is_boolean() ||
      length > longest_header ||
      !std::all_of(header["shape"].begin(), header["shape"].end(),
                   [](const nlohmann::json& side) { return side.is_number_unsigned(); }))
    fail(ErrorCode::corrupt, "cannot read the header of this NumPy file");
  const nlohmann::json& type = header["descr"];
  return {type.is_string() ? type.get<std::string>() : "records", header["shape"], header["fortran_order"]};
}

}  // namespace isohull::detail
