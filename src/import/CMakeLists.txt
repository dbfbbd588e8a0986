glint_add_module()

pkg_check_modules(IMPORT_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL jansson draco)
find_library(MESHOPTIMIZER_LIBRARY meshoptimizer REQUIRED)
target_link_libraries(glint_core PUBLIC PkgConfig::IMPORT_LIBRARIES ${MESHOPTIMIZER_LIBRARY})
