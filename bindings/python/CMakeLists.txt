# isohull._native, the compiled part of the Python package. pyproject.toml sets the options that go with it.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind 2 CONFIG REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} native/*.cpp)
nanobind_add_module(_native STABLE_ABI NB_STATIC NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
get_target_property(nanobind_library _native LINK_LIBRARIES)
set_target_properties(${nanobind_library} PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # It is not ours to lint.
isohull_compile_options(_native)
isohull_compile_by_folder(_native)
target_compile_definitions(_native PRIVATE ISOHULL_VERSION="${PROJECT_VERSION}")
target_link_libraries(_native PRIVATE isohull::io Threads::Threads)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # The engine's symbols stay private, so that they cannot clash with another copy in the process.
  target_link_options(_native PRIVATE LINKER:--exclude-libs,ALL)
endif()
install(TARGETS _native LIBRARY DESTINATION isohull)
install(TARGETS isohull_cli RUNTIME DESTINATION isohull/bin) # __main__.py starts it.

# Its types come from the signatures of its functions. See native/typed.hpp.
nanobind_add_stub(native_stub MODULE _native OUTPUT _native.pyi PYTHON_PATH $<TARGET_FILE_DIR:_native> DEPENDS _native)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_native.pyi DESTINATION isohull)
