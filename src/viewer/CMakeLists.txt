find_package(glfw3 3.3 REQUIRED)
find_package(Threads REQUIRED)
find_path(STB_EASY_FONT_FOLDER stb_easy_font.h PATH_SUFFIXES stb REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(glint_viewer STATIC ${sources})
target_include_directories(glint_viewer SYSTEM PRIVATE ${STB_EASY_FONT_FOLDER})
target_link_libraries(glint_viewer PUBLIC glint_core PRIVATE glfw Threads::Threads)
target_compile_definitions(glint_viewer INTERFACE GLINT_HAS_VIEWER)
