foreach(name parallel slurm)
    add_test(NAME farm/${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${name}" $<TARGET_FILE:glint>)
endforeach()
set_tests_properties(farm/slurm PROPERTIES LABELS long SKIP_RETURN_CODE 77)
