glint_add_module()
target_link_libraries(glint_core PUBLIC ${CMAKE_DL_LIBS})

find_program(GLSLC glslc REQUIRED)

# Compiles a kernel to NAME.spv.inc in the current build folder: SPIR-V as a C initialiser. Appends that to `outputs`.
macro(glint_compile_kernel source name)
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${name}.spv.inc")
    add_custom_command(
        OUTPUT "${output}"
        COMMAND "${GLSLC}" -O -Werror --target-env=vulkan1.2 -mfmt=c -DGLINT_GLSL -I "${PROJECT_SOURCE_DIR}/shaders"
                ${ARGN} -MD -MF "${output}.d" -o "${output}" "${source}"
        DEPENDS "${source}"
        DEPFILE "${output}.d"
        COMMENT "Compiling the ${name} kernel")
    list(APPEND outputs "${output}")
endmacro()

# Makes `target` of the kernels, and TARGET.inc, which lists each one's path and code. One that traces rays is compiled
# a second time, as NAME_query, for devices with ray queries.
function(glint_compile_kernels target)
    foreach(source ${ARGN})
        cmake_path(GET source STEM name)
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${PROJECT_SOURCE_DIR}/shaders" OUTPUT_VARIABLE path)
        file(STRINGS "${source}" traces REGEX "#include \"trace/trace.glsl\"")
        glint_compile_kernel("${source}" ${name})
        set(query_name ${name})
        if(traces)
            set(query_name ${name}_query)
            glint_compile_kernel("${source}" ${query_name} -DRAY_QUERY)
            string(APPEND arrays "static const uint32_t ${query_name}_code[] =\n#include \"${query_name}.spv.inc\"\n;\n")
        endif()
        string(APPEND arrays "static const uint32_t ${name}_code[] =\n#include \"${name}.spv.inc\"\n;\n")
        string(APPEND list "{\"${path}\", {${name}_code, sizeof ${name}_code}, "
                           "{${query_name}_code, sizeof ${query_name}_code}},\n")
    endforeach()
    file(CONFIGURE OUTPUT ${target}.inc CONTENT "${arrays}static const embedded_kernel ${target}[] = {\n${list}};\n" @ONLY)
    add_custom_target(${target} DEPENDS ${outputs})
endfunction()

file(GLOB_RECURSE kernels CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/*.comp")
glint_compile_kernels(glint_kernels ${kernels})
add_dependencies(glint_core glint_kernels)
target_include_directories(glint_core PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
