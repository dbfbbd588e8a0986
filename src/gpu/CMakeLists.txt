glint_add_module()

# Distributions ship volk as a source file.
find_file(VOLK_SOURCE volk.c REQUIRED)
add_library(glint_volk OBJECT "${VOLK_SOURCE}")
set_target_properties(glint_volk PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(glint_volk PRIVATE -w)
target_sources(glint_core PRIVATE $<TARGET_OBJECTS:glint_volk>)
target_compile_definitions(glint_core PUBLIC VK_NO_PROTOTYPES)
target_link_libraries(glint_core PUBLIC ${CMAKE_DL_LIBS})
