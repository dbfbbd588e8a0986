glint_add_tests()
add_dependencies(passes_test_support glint)
