pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
target_link_libraries(glint_core PUBLIC PkgConfig::XXHASH)
glint_add_module()

# Optimised in every kind of build, since the build waits for it.
add_executable(glint_albedo_tables "${PROJECT_SOURCE_DIR}/tools/albedo_tables.c")
target_include_directories(glint_albedo_tables PRIVATE .. ../include "${PROJECT_SOURCE_DIR}/shaders")
target_compile_options(glint_albedo_tables PRIVATE -O3 -fno-sanitize=all)
target_link_libraries(glint_albedo_tables PRIVATE OpenMP::OpenMP_C m)

add_custom_command(OUTPUT albedo.c COMMAND glint_albedo_tables albedo.c DEPENDS glint_albedo_tables
                   COMMENT "Integrating the albedo tables")
add_library(glint_albedo OBJECT "${CMAKE_CURRENT_BINARY_DIR}/albedo.c")
target_include_directories(glint_albedo PRIVATE .. "${PROJECT_SOURCE_DIR}/shaders")
set_target_properties(glint_albedo PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_sources(glint_core PRIVATE $<TARGET_OBJECTS:glint_albedo>)
