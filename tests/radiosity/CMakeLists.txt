glint_add_tests()
add_dependencies(test_radiosity_commands glint)
