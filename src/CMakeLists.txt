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

if(GLINT_BUILD_VIEWER)
    add_subdirectory(viewer)
endif()

add_subdirectory(cli)
