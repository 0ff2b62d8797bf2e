#include "convert.hpp"

#include <algorithm>
#include <cinttypes>
#include <cstdio>

#include "isohull/option_table.hpp"

namespace isohull::python {
namespace {

[[noreturn]] void refuse_type(std::string_view option, const char* expected, nb::handle given) {
  throw nb::type_error(
      (std::string(option) + " must be " + expected + ", not " + nb::repr(given).c_str()).c_str());
}

void read_option(const OptionRow& row, nb::handle given, bool& value) {
  if (nb::isinstance<nb::str>(given)) refuse_type(row.name, "True or False", given);
  value = static_cast<bool>(nb::bool_(given));
}

void read_option(const OptionRow& row, nb::handle given, int& value) {
  if (!nb::try_cast(given, value)) refuse_type(row.name, "a whole number of 32 bits", given);
}

void read_option(const OptionRow& row, nb::handle given, double& value) {
  if (!nb::try_cast(given, value)) refuse_type(row.name, "a number", given);
}

void read_option(const OptionRow& row, nb::handle given, std::optional<double>& value) {
  if (!given.is_none()) read_option(row, given, value.emplace());
}

template <WordOption Enum>
void read_option(const OptionRow& row, nb::handle given, Enum& value) {
  std::string word;
  if (!nb::try_cast(given, word)) refuse_type(row.name, "a string", given);
  const std::span words = words_of(value);
  const auto found = std::ranges::find(words, word);
  if (found == words.end())
    throw nb::value_error((std::string(row.name) + " " + std::string(row.complaint)).c_str());
  value = static_cast<Enum>(found - words.begin());
}

void read_option(const OptionRow& row, nb::handle given, Emit& value) {
  const nb::object words = nb::isinstance<nb::str>(given) ? given.attr("split")(",") : nb::borrow(given);
  if (!nb::isinstance<nb::iterable>(words)) refuse_type(row.name, "the names of lists", given);
  for (const nb::handle item : words) {
    const std::string word = nb::str(nb::str(item).attr("strip")()).c_str();
    const auto found = std::ranges::find(emit_names, word, &std::pair<std::string_view, Emit>::first);
    if (found == emit_names.end()) {
      std::string message =
          std::string(row.name) + " " + std::string(row.complaint) + ": " + word + "; there are";
      for (const auto& [name, list] : emit_names) message.append(" ").append(name);
      throw nb::value_error(message.c_str());
    }
    value = value | found->second;
  }
}

nb::str text_of(std::string_view text) { return nb::str(text.data(), text.size()); }

template <class Value>
nb::object write_option(const Value& value) {
  return nb::cast(value);
}

template <WordOption Enum>
nb::object write_option(const Enum& value) {
  return text_of(words_of(value)[static_cast<std::size_t>(value)]);
}

nb::object write_option(Emit lists) {
  nb::list words;
  for (const auto& [word, list] : emit_names) {
    if (has(lists, list)) words.append(text_of(word));
  }
  return nb::tuple(words);
}

template <Sample T>
void view_buffer(const Py_buffer& buffer, Field& field, Pixels& pixels) {
  constexpr auto size = static_cast<Py_ssize_t>(sizeof(T));
  const auto [height, width] = std::pair(buffer.shape[0], buffer.shape[1]);
  if (std::max(width, height) > max_field_side)
    throw nb::value_error("a side of the samples may be at most 4194304 px");
  field = Field(static_cast<const T*>(buffer.buf), static_cast<int>(width), static_cast<int>(height),
                buffer.strides[0] / size, buffer.strides[1] / size);
  if (buffer.strides[0] == 0) field = field.with_first_row_repeated();
  pixels = {buffer.buf, field.type(),       field.width(),        field.height(),
            1,          field.row_stride(), field.sample_stride()};
  if (buffer.ndim == 2) return;
  pixels.channels = static_cast<int>(buffer.shape[2]);
  pixels.channel_stride = buffer.strides[2] / size;
}

}  // namespace

/// It does what a named tuple's `_make` does, without running any Python.
nb::object record_of_members(const char* name, const nb::tuple& members) {
  static constinit Imported records{"isohull._records", "__dict__"};
  auto* type = reinterpret_cast<PyTypeObject*>(PyDict_GetItemString(records.get().ptr(), name));
  static const auto new_tuple = reinterpret_cast<newfunc>(PyType_GetSlot(&PyTuple_Type, Py_tp_new));
  PyObject* made =
      PyErr_CheckSignals() == 0 ? new_tuple(type, nb::make_tuple(members).ptr(), nullptr) : nullptr;
  if (made == nullptr) throw nb::python_error();
  return nb::steal(made);
}

Options options_of(const Keywords& keywords) {
  Options options;
  for (const auto& keyword : keywords) {
    const nb::str key(keyword.first);
    const std::string_view wanted = key.c_str();
    bool is_known = false;
    const auto read = [&](const OptionRow& row, auto& member) {
      if (row.name != wanted) return;
      read_option(row, keyword.second, member);
      is_known = true;
    };
    visit_options(read, options);
    if (!is_known)
      throw nb::type_error(
          ("there is no option '" + std::string(wanted) + "'; see help(isohull.Options)").c_str());
  }
  return options;
}

Keywords keywords_of(const Options& options) {
  nb::dict keywords;
  visit_options(
      [&](const OptionRow& row, const auto& member) { keywords[text_of(row.name)] = write_option(member); },
      options);
  return keywords;
}

void Samples::Release::operator()(Py_buffer* buffer) const {
  PyBuffer_Release(buffer);
  delete buffer;
}

Samples::Samples(nb::handle array) {
  if (array.is_none()) return;
  buffer_.reset(new Py_buffer{});
  if (PyObject_GetBuffer(array.ptr(), buffer_.get(), PyBUF_RECORDS_RO) != 0) throw nb::python_error();
  constexpr Py_ssize_t most_channels = 4;
  if (buffer_->ndim != 2 &&
      !(buffer_->ndim == 3 && buffer_->shape[2] >= 1 && buffer_->shape[2] <= most_channels)) {
    throw nb::value_error(nb::str("the shape must be (height, width) or (height, width, 1 to 4), not {}")
                              .format(array.attr("shape"))
                              .c_str());
  }
  // The format ends in the type's letter. _samples.py has made it aligned, and of the machine's byte order.
  const std::string_view format = buffer_->format;
  if (format.ends_with('B')) {
    view_buffer<std::uint8_t>(*buffer_, field_, pixels_);
  } else if (format.ends_with('H')) {
    view_buffer<std::uint16_t>(*buffer_, field_, pixels_);
  } else if (format.ends_with('f')) {
    view_buffer<float>(*buffer_, field_, pixels_);
  } else {
    throw nb::type_error("the samples must be an array of uint8, uint16 or float32");
  }
}

Colours colours_in(const std::optional<ColourArray>& array) {
  if (!array) return {};
  if (std::max(array->shape(0), array->shape(1)) > max_field_side)
    throw nb::value_error("the colours are too large");
  return {array->data(), static_cast<int>(array->shape(1)), static_cast<int>(array->shape(0))};
}

std::vector<Point> points_of(const PointArray& array) {
  std::vector<Point> points(array.shape(0));
  for (std::size_t index = 0; index < points.size(); ++index)
    points[index] = {array(index, 0), array(index, 1)};
  return points;
}

PointsView array_of(std::vector<Point> points) {
  const auto [kept, owner] = hand_over(std::move(points));
  return view_of(reinterpret_cast<double*>(kept->data()), {kept->size(), 2}, owner);
}

BytesView view_of(const Field& field, nb::handle owner) {
  return nb::ndarray<nb::numpy, const std::uint8_t>(
             static_cast<const std::uint8_t*>(field.samples()),
             {static_cast<std::size_t>(field.height()), static_cast<std::size_t>(field.width())}, owner,
             {field.row_stride(), field.sample_stride()})
      .cast();
}

std::string hash_text(std::uint64_t hash) {
  std::array<char, 17> digits{};
  static_cast<void>(std::snprintf(digits.data(), digits.size(), "%016" PRIx64, hash));
  return digits.data();
}

}  // namespace isohull::python
