glint_add_tests(glint_commands)
add_dependencies(cli_test_support glint)
set_tests_properties(cli/devices cli/bench PROPERTIES LABELS device)
