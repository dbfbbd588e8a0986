find_package(OpenMP REQUIRED COMPONENTS C)

add_library(glint_core STATIC)
set_target_properties(glint_core PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(glint_core PRIVATE -fno-semantic-interposition)
target_include_directories(glint_core PUBLIC include . "${PROJECT_SOURCE_DIR}/shaders")
target_link_libraries(glint_core PUBLIC OpenMP::OpenMP_C m)
target_compile_definitions(glint_core PRIVATE GLINT_VERSION="${PROJECT_VERSION}")

# Adds the calling folder's sources to the library.
function(glint_add_module)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
    target_sources(glint_core PRIVATE ${sources})
endfunction()

add_subdirectory(base)

add_subdirectory(image)

add_subdirectory(film)

add_subdirectory(scene)

add_subdirectory(import)

add_subdirectory(bvh)

add_subdirectory(reference)

add_subdirectory(validate)

add_subdirectory(setup)

add_subdirectory(gpu)

add_subdirectory(render)

# libglint is the core with only the public names showing. The program and the tests link the core itself.
set(exports "${PROJECT_SOURCE_DIR}/tools/package/exports.map")
file(CONFIGURE OUTPUT library.c CONTENT "/* A target needs a source. */")
add_library(glint_library SHARED "${CMAKE_CURRENT_BINARY_DIR}/library.c")
add_library(glint::glint ALIAS glint_library)
target_link_libraries(glint_library PRIVATE -Wl,--whole-archive $<TARGET_FILE:glint_core> -Wl,--no-whole-archive glint_core)
target_link_options(glint_library PRIVATE "LINKER:--version-script=${exports},--no-undefined,--as-needed")
target_include_directories(glint_library INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
                                                   "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
set_target_properties(glint_library PROPERTIES OUTPUT_NAME glint EXPORT_NAME glint LINK_DEPENDS "${exports}"
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

if(GLINT_BUILD_VIEWER)
    add_subdirectory(viewer)
endif()

add_subdirectory(cli)
