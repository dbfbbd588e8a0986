glint_add_tests(scene_test_support)

get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES LABELS device)
set_tests_properties(render/sponza PROPERTIES LABELS "device;long")
