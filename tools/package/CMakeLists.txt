# What `cmake --install` and `cpack` deliver. An installed tree can be moved.
include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/glint")
set(data_folder "${CMAKE_INSTALL_DATADIR}/glint")

install(TARGETS glint)
install(TARGETS glint_library EXPORT glint)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/src/include/glint" TYPE INCLUDE)

# Scenes name their schema as ../docs/scene.schema.json.
install(DIRECTORY "${PROJECT_SOURCE_DIR}/scenes" "${PROJECT_SOURCE_DIR}/docs" DESTINATION "${data_folder}")
install(DIRECTORY "${PROJECT_SOURCE_DIR}/tools/farm" DESTINATION "${data_folder}" USE_SOURCE_PERMISSIONS)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" TYPE DOC RENAME copyright)
install(FILES completion.bash DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME glint)

add_custom_command(OUTPUT glint.1 COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/manual" $<TARGET_FILE:glint> glint.1
                   DEPENDS glint manual manual-end.roff COMMENT "Writing the man page" VERBATIM)
add_custom_target(glint_manual ALL DEPENDS glint.1)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/glint.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")

install(EXPORT glint NAMESPACE glint:: FILE glint-config.cmake DESTINATION "${package_folder}")
write_basic_package_version_file(glint-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/glint-config-version.cmake" DESTINATION "${package_folder}")

file(RELATIVE_PATH library_to_includes "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(glint.pc.in glint.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/glint.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Glint authors")
set(CPACK_PACKAGE_DESCRIPTION "Renders glTF, OBJ, PLY and STL models on any Vulkan 1.2 device, to files or in a window.
This package holds the program, the C library with its headers, and example scenes.")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libvulkan1) # opened at run time, so not found from the binaries
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mesa-vulkan-drivers | vulkan-icd")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libvulkan-dev, parallel")
include(CPack)
