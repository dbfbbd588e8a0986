glint_add_module()

find_program(GLSLC glslc REQUIRED)

# Compiles each kernel to NAME.spv.inc in the current build folder: SPIR-V as a C initialiser. Makes `target` of them.
function(glint_compile_kernels target)
    foreach(source ${ARGN})
        cmake_path(GET source STEM name)
        set(output "${CMAKE_CURRENT_BINARY_DIR}/${name}.spv.inc")
        add_custom_command(
            OUTPUT "${output}"
            COMMAND "${GLSLC}" -O -Werror --target-env=vulkan1.2 -mfmt=c -DGLINT_GLSL -I "${PROJECT_SOURCE_DIR}/shaders"
                    -MD -MF "${output}.d" -o "${output}" "${source}"
            DEPENDS "${source}"
            DEPFILE "${output}.d"
            COMMENT "Compiling the ${name} kernel")
        list(APPEND outputs "${output}")
    endforeach()
    add_custom_target(${target} DEPENDS ${outputs})
endfunction()

file(GLOB_RECURSE kernels CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/*.comp")
glint_compile_kernels(glint_kernels ${kernels})
add_dependencies(glint_core glint_kernels)
target_include_directories(glint_core PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
