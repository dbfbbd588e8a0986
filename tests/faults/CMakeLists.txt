add_library(glint_fault_layer SHARED layer/layer.c)
# So that its counts outlast an instance.
target_link_options(glint_fault_layer PRIVATE LINKER:-z,nodelete)
glint_compile_kernels(glint_empty_kernel "${CMAKE_CURRENT_SOURCE_DIR}/layer/empty.comp")
add_dependencies(glint_fault_layer glint_empty_kernel)
target_include_directories(glint_fault_layer PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
file(GENERATE OUTPUT layer/manifest.json INPUT layer/manifest.json)

glint_add_tests(glint_fault_layer)
foreach(name allocations program)
    target_compile_definitions(test_faults_${name} PRIVATE FAULT_LAYER_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/layer")
endforeach()
add_dependencies(test_faults_program glint)
