glint_add_module()

pkg_check_modules(IMAGE_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL libjpeg libpng libwebp OpenEXR stb zlib)
target_link_libraries(glint_core PUBLIC PkgConfig::IMAGE_LIBRARIES)
