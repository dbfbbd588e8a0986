glint_add_tests(scene_test_support)

set_tests_properties(render/sponza PROPERTIES LABELS long)
