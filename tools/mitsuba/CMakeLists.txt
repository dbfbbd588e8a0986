add_executable(glint_peer export.c match.c peer.c)
target_link_libraries(glint_peer PRIVATE glint_commands)
set_target_properties(glint_peer PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
