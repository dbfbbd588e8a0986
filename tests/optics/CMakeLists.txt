glint_add_tests()
set_tests_properties(optics/long_sum PROPERTIES LABELS long)

add_test(NAME optics/fresnel_plot COMMAND "${PROJECT_SOURCE_DIR}/tools/fresnel_plot.py" plot.svg --device cpu --spp 8192)
set_tests_properties(optics/fresnel_plot PROPERTIES ENVIRONMENT "PATH=${PROJECT_BINARY_DIR}:$ENV{PATH}")
