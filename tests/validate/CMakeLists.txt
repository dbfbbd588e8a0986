glint_add_tests()
add_dependencies(test_validate_command glint)

# Every scene of the suite on the device: ray by ray in each run, and statistically in a long one.
add_test(NAME validate/suite_whitted COMMAND glint validate --debug --integrator whitted)
add_test(NAME validate/suite_path COMMAND glint validate --debug --integrator path)
set_tests_properties(validate/suite_path PROPERTIES LABELS long)

# The suite's Mandelbulb is smooth, to be quick. This one is rougher than its normals.
add_test(NAME validate/fractal COMMAND glint validate --debug --size 64x36 --time 600 ${PROJECT_SOURCE_DIR}/scenes/fields.json)
set_tests_properties(validate/fractal PROPERTIES LABELS long)
