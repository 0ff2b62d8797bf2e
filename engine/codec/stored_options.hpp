// The options in a world file's settings, as docs/formats.md lays them out.
#pragma once

#include <algorithm>
#include <array>
#include <map>

#include "codec/quoted_name.hpp"
#include "isohull/option_table.hpp"
#include "tiles/bytes.hpp"

namespace isohull::detail::wire {

/// Has only the options that are in fixed places.
inline constexpr std::uint32_t fixed_options_format = 1;
/// Has named options after those.
inline constexpr std::uint32_t named_options_format = 2;

/// In the order of the file. This list is closed: every other option is stored by its name.
inline constexpr auto fixed_options =
    std::to_array<std::string_view>({"level", "epsilon", "min_area", "pixels_per_meter", "tile",
                                     "max_vertices", "max_chain_vertices", "emit", "invert"});

inline double stored_form(double value) { return value; }
/// A world's level is always set, and a named option is not stored while it is unset.
inline double stored_form(const std::optional<double>& value) { return value.value(); }
template <class Whole>
requires(sizeof(Whole) <= sizeof(std::int32_t) && !std::is_floating_point_v<Whole>) std::int32_t
    stored_form(Whole value) {
  return static_cast<std::int32_t>(value);
}

template <class Value>
void read_option(Reader& reader, Value& value) {
  decltype(stored_form(value)) stored{};
  reader.get(stored);
  value = static_cast<Value>(stored);
}

/// Tests give it a struct and a table that have more options.
template <class Struct = Options, class Table = OptionTable>
class OptionCodec {
 public:
  /// The oldest format that can hold these options.
  static std::uint32_t format_of(const Struct& options) {
    return named_values(options).empty() ? fixed_options_format : named_options_format;
  }

  static void write(std::string& out, const Struct& options) {
    for (const std::string_view name : fixed_options)
      with_option(name, options, [&](const auto& value) { put(out, stored_form(value)); });
    const NamedValues named = named_values(options);
    if (named.empty()) return;
    put_varint(out, named.size());
    for (const auto& [name, value] : named) {
      put_varint(out, name.size());
      out += name;
      put_varint(out, value.size());
      out += value;
    }
  }

  /// Ranges are left for `validate` to check.
  static Struct read(Reader& reader, std::uint32_t format, const std::string& file_name) {
    Struct options{};
    for (const std::string_view name : fixed_options)
      with_option(name, options, [&](auto& value) { read_option(reader, value); });
    if (format == fixed_options_format) return options;

    const std::uint64_t count = reader.varint();
    std::string_view previous;
    for (std::uint64_t index = 0; index < count; ++index) {
      const std::string_view name = reader.take(reader.varint());
      Reader bytes(reader.take(reader.varint()), file_name, "a named option");
      reader.expect(name > previous && !is_fixed(name));
      if (!with_option(name, options, [&](auto& value) { read_option(bytes, value); })) {
        fail(ErrorCode::unsupported,
             file_name + ": the file needs a newer isohull, which has the option " + quoted_name(name));
      }
      bytes.expect(bytes.left() == 0);
      previous = name;
    }
    // No default is stored, so the same options always have the same bytes and the same format.
    reader.expect(count > 0 && named_values(options).size() == count);
    return options;
  }

 private:
  /// Sorted, so that a file's bytes do not depend on the order of the table.
  using NamedValues = std::map<std::string_view, std::string>;

  static bool is_fixed(std::string_view name) { return std::ranges::count(fixed_options, name) > 0; }

  /// Gives false if no stored option has that name.
  template <class Holder, class Use>
  static bool with_option(std::string_view name, Holder& options, const Use& use) {
    bool is_known = false;
    Table()(
        [&](const OptionRow& row, auto& value) {
          if (!row.is_stored || row.name != name) return;
          is_known = true;
          use(value);
        },
        options);
    return is_known;
  }

  static NamedValues named_values(const Struct& options) {
    const Struct defaults{};
    NamedValues named;
    Table()(
        [&](const OptionRow& row, const auto& value, const auto& usual) {
          if (row.is_stored && !is_fixed(row.name) && value != usual)
            put(named[row.name], stored_form(value));
        },
        options, defaults);
    return named;
  }
};

}  // namespace isohull::detail::wire
