# Always compiled, so that it keeps up with the library; tools/fuzz links and runs it.
add_library(fuzz_target OBJECT load.c)
target_link_libraries(fuzz_target PUBLIC glint_core)

option(GLINT_FUZZ "Link the libFuzzer program; needs Clang" OFF)
if(GLINT_FUZZ)
    add_executable(fuzz_load)
    target_link_libraries(fuzz_load PRIVATE fuzz_target)
    target_link_options(fuzz_load PRIVATE -fsanitize=fuzzer)
endif()
