pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(glint_test_support STATIC ${support_sources})
target_include_directories(glint_test_support PUBLIC .)
target_link_libraries(glint_test_support PUBLIC glint_core PkgConfig::CMOCKA)
target_compile_definitions(glint_test_support PUBLIC GLINT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                     GLINT_PROGRAM="${PROJECT_BINARY_DIR}/glint")

# Makes the test AREA/NAME of each test_NAME.c in the calling folder, whose other sources they all share.
# Arguments are further libraries to link.
# tools/test knows two labels. "long" runs only on request. "device" is left out under the sanitizers, since drivers
# leak; a test that opens a Vulkan device itself gets it here, and one that has the program do so must be given it.
function(glint_add_tests)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME area)
    file(GLOB tests CONFIGURE_DEPENDS test_*.c)
    file(GLOB shared CONFIGURE_DEPENDS *.c *.cpp)
    list(REMOVE_ITEM shared ${tests})
    set(libraries glint_test_support ${ARGN})
    if(shared)
        add_library(${area}_test_support STATIC ${shared})
        target_link_libraries(${area}_test_support PUBLIC ${libraries})
        set(libraries ${area}_test_support)
    endif()
    foreach(source ${tests})
        cmake_path(GET source STEM name)
        string(REGEX REPLACE "^test_" "" name ${name})
        add_executable(test_${area}_${name} ${source})
        target_link_libraries(test_${area}_${name} PRIVATE ${libraries})
        add_test(NAME ${area}/${name} COMMAND test_${area}_${name})
        set_tests_properties(${area}/${name} PROPERTIES SKIP_RETURN_CODE 77)
        file(STRINGS ${source} opens_device REGEX "test_gpu|test_run_on_both_devices|glint_device_open")
        if(opens_device)
            set_tests_properties(${area}/${name} PROPERTIES LABELS device)
        endif()
    endforeach()
endfunction()

file(GLOB areas CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(area ${areas})
    cmake_path(GET area PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
