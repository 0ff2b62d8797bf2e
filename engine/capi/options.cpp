#include "capi/handles.hpp"
#include "isohull/option_table.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

namespace {

template <class To, class From>
void copy_option(To& to, const From& from) {
  to = static_cast<To>(from);
}

/// In C, NaN stands for unset.
void copy_option(double& to, const std::optional<double>& from) { to = from.value_or(std::nan("")); }
void copy_option(std::optional<double>& to, double from) {
  to = std::isnan(from) ? std::nullopt : std::optional(from);
}

/// The two structs have members of the same names.
template <class To, class From>
To convert_options(const From& from) {
  To to{};
  visit_options([](const OptionRow&, auto& out, const auto& in) { copy_option(out, in); }, to, from);
  return to;
}

}  // namespace

Options capi::to_options(const IsohullOptions* options) {
  return options != nullptr ? convert_options<Options>(read_struct(options, "options")) : Options();
}

IsohullOptions capi::from_options(const Options& options) { return convert_options<IsohullOptions>(options); }

void isohull_options_init(IsohullOptions* options, size_t size) {
  init_struct(options, size, from_options({}));
}

void isohull_options_init_for_sprites(IsohullOptions* options, size_t size) {
  init_struct(options, size, from_options(sprite_defaults));
}

IsohullStatus isohull_options_validate(const IsohullOptions* options) {
  return call([&] { require(validate(to_options(options))); });
}

uint32_t isohull_option_count() { return option_count; }

IsohullStatus isohull_option_row(uint32_t index, IsohullOptionRow* row) {
  return call([&] {
    if (index >= option_count) fail(ErrorCode::invalid_argument, "there is no option of that index");
    const IsohullOptions layout{};
    std::uint32_t visited = 0;
    const auto describe = [&]<class Member>(const OptionRow& in, const Member& member) {
      if (visited++ != index) return;
      const std::ptrdiff_t offset =
          reinterpret_cast<const char*>(&member) - reinterpret_cast<const char*>(&layout);
      write_struct(row, "row",
                   {.size = 0,
                    .offset = static_cast<std::uint32_t>(offset),
                    .least = in.range.least,
                    .most = in.range.most,
                    .name = in.name.data(),  // The table's texts are whole literals.
                    .help = in.help.data(),
                    .is_real = from_bool(std::is_same_v<Member, double>),
                    .zero_is_off = from_bool(in.range.zero_is_off),
                    .is_stored = from_bool(in.is_stored)});
    };
    visit_options(describe, layout);
  });
}

IsohullStatus isohull_list_name(uint32_t list, const char** name) {
  return call([&] {
    const auto found =
        std::ranges::find(emit_names, static_cast<Emit>(list), &std::pair<std::string_view, Emit>::second);
    if (found == emit_names.end()) fail(ErrorCode::invalid_argument, "list is not one list of shapes");
    given(name, "name") = found->first.data();
  });
}

IsohullStatus isohull_outline_name(int32_t outline, const char** name) {
  return call([&] {
    given(name, "name") =
        isohull::name(to_enum(outline, OutlineStyle::blocky, "outline is not a style")).data();
  });
}
