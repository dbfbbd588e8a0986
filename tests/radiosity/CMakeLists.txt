glint_add_tests()
add_dependencies(test_radiosity_commands glint)
set_tests_properties(radiosity/commands PROPERTIES LABELS device)
