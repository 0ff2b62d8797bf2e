#include "text/npy_header.hpp"

#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "platform/file.hpp"

namespace isohull::detail {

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
  for (const auto& [python, json] : {std::pair{" ", ""},
                                     {"'", "\""},
                                     {"(", "["},
                                     {")", "]"},
                                     {",]", "]"},
                                     {",}", "}"},
                                     {"True", "true"},
                                     {"False", "false"}})
    boost::replace_all(text, python, json);
  nlohmann::json header = nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (!header.is_object() || !header["shape"].is_array() || !header["fortran_order"].is_boolean() ||
      length > longest_header ||
      !std::all_of(header["shape"].begin(), header["shape"].end(),
                   [](const nlohmann::json& side) { return side.is_number_unsigned(); }))
    fail(ErrorCode::corrupt, "cannot read the header of this NumPy file");
  const nlohmann::json& type = header["descr"];
  return {type.is_string() ? type.get<std::string>() : "records", header["shape"], header["fortran_order"]};
}

}  // namespace isohull::detail
