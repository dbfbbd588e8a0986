find_package(glfw3 3.3 REQUIRED)
find_package(Threads REQUIRED)
find_path(STB_EASY_FONT_FOLDER stb_easy_font.h PATH_SUFFIXES stb REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(glint_viewer STATIC ${sources})
target_include_directories(glint_viewer SYSTEM PRIVATE ${STB_EASY_FONT_FOLDER})
target_link_libraries(glint_viewer PUBLIC glint_core PRIVATE glfw Threads::Threads)

# Debian 12's shared shaderc does not load, and its "combined" one needs these beside it. Newer glslang has fewer parts.
find_library(SHADERC_LIBRARY shaderc_combined REQUIRED)
foreach(part glslang MachineIndependent OSDependent OGLCompiler GenericCodeGen SPIRV SPIRV-Tools-opt SPIRV-Tools)
    find_library(SHADERC_${part} ${part})
    if(SHADERC_${part})
        list(APPEND shaderc_parts "${SHADERC_${part}}")
    endif()
endforeach()
target_link_libraries(glint_viewer PRIVATE "${SHADERC_LIBRARY}" -Wl,--start-group ${shaderc_parts} -Wl,--end-group)

target_compile_definitions(glint_viewer INTERFACE GLINT_HAS_VIEWER)
