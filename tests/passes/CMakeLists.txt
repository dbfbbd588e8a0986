glint_add_tests()
add_dependencies(passes_test_support glint)
set_tests_properties(passes/layers passes/noise passes/command PROPERTIES LABELS device)
