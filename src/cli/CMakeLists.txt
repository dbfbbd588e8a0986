pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(glint_commands STATIC ${sources})
target_link_libraries(glint_commands PUBLIC glint_core PkgConfig::JANSSON Threads::Threads)
if(GLINT_BUILD_VIEWER)
    target_link_libraries(glint_commands PRIVATE glint_viewer)
endif()

add_executable(glint main.c)
target_link_libraries(glint PRIVATE glint_commands)
set_target_properties(glint PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
