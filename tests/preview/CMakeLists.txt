glint_add_tests()
