glint_add_tests()
set_tests_properties(optics/long_sum PROPERTIES LABELS long)
