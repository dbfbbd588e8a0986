find_package(embree REQUIRED)

file(GLOB kernels CONFIGURE_DEPENDS *.comp)
foreach(kernel ${kernels})
    cmake_path(GET kernel STEM name)
    glint_compile_kernel("${kernel}" ${name})
endforeach()
add_custom_target(shaders_test_kernels DEPENDS ${outputs})
glint_add_tests(scene_test_support)
add_dependencies(shaders_test_support shaders_test_kernels)
target_include_directories(shaders_test_support PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(test_shaders_traversal PRIVATE embree)

get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES LABELS device)

add_test(NAME shaders/leaks_in_ten_million COMMAND test_shaders_leaks 10000000)
set_tests_properties(shaders/leaks_in_ten_million PROPERTIES LABELS "device;long")
