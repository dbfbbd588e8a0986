# The library's own validation, compiled again so that it takes its pictures from pool.c.
set(validation "${PROJECT_SOURCE_DIR}/src/validate/validate.c")
foreach(call create destroy restart advance progress read)
    set_property(SOURCE "${validation}" APPEND PROPERTY COMPILE_DEFINITIONS glint_renderer_${call}=pool_renderer_${call})
endforeach()

add_executable(false_alarms main.c pool.c "${validation}")
target_link_libraries(false_alarms PRIVATE glint_core)
set_target_properties(false_alarms PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
