#include "module.hpp"

#include "shared_world.hpp"

namespace isohull::python {
namespace {

PyObject* exception_for(ErrorCode code) {
  switch (code) {
    case ErrorCode::out_of_memory:
      return PyExc_MemoryError;
    case ErrorCode::io:
      return PyExc_OSError;
    case ErrorCode::cancelled:
      return PyExc_RuntimeError;
    default:
      return PyExc_ValueError;
  }
}

void raise_status(const std::exception_ptr& thrown, void*) {
  try {
    std::rethrow_exception(thrown);
  } catch (const StatusError& error) {
    // "%s" replaces bytes that are not UTF-8, as a file's name may have.
    PyErr_Format(exception_for(error.status().code()), "%s", error.what());
  }
}

}  // namespace
}  // namespace isohull::python

NB_MODULE(_native, native) {
  using namespace isohull::python;
  nb::set_leak_warnings(false);
  nb::register_exception_translator(raise_status);
  native.attr("version") = ISOHULL_VERSION;
  native.def("before_fork", &SharedWorld::before_fork);
  native.def("after_fork_in_parent", &SharedWorld::after_fork_in_parent);
  native.def("after_fork_in_child", [] {
    Call::forget_engines();
    SharedWorld::after_fork_in_child();
  });
  bind_baking(native);
  bind_sprites(native);
  bind_points(native);
  bind_edits(native);
  bind_files(native);
  bind_worlds(native);
  bind_scenes(native);
}
