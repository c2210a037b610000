# An installation has the shape of the build folder, and can be moved.
include(CMakePackageConfigHelpers)

set_target_properties(LanewiseTool PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
install(TARGETS lanewise++ LanewiseTool lanewise-device-compiler lanewise-import
                lanewise-offload-wrapper lanewise-opencl-probe DESTINATION bin)
install(TARGETS LanewiseRuntime LanewiseClang DESTINATION lib)
install(DIRECTORY runtime/include/ targets/include/ DESTINATION include)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/lanewise)
install(DIRECTORY docs DESTINATION share/doc/lanewise)

write_basic_package_version_file(LanewiseConfigVersion.cmake
                                 COMPATIBILITY SameMajorVersion)
install(FILES cmake/package/LanewiseConfig.cmake
              "${PROJECT_BINARY_DIR}/LanewiseConfigVersion.cmake"
        DESTINATION lib/cmake/Lanewise)
install(PROGRAMS cmake/package/choose-compiler DESTINATION lib/cmake/Lanewise)
configure_file(cmake/package/lanewise.pc.in lanewise.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/lanewise.pc" DESTINATION lib/pkgconfig)
