glint_add_tests()

if(GLINT_INSTALL AND NOT GLINT_SANITIZE)
    add_test(NAME library/install COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/install" "${PROJECT_BINARY_DIR}")
    add_test(NAME library/fetch COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/fetch")
    set_tests_properties(library/fetch PROPERTIES LABELS long)
endif()
