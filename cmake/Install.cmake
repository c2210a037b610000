# An installation has the shape of the build folder, and can be moved.
include(CMakePackageConfigHelpers)

set_target_properties(LanewiseTool PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
install(TARGETS lanewise++ DESTINATION libexec/lanewise)
install(FILES tools/driver/clang++.cfg DESTINATION libexec/lanewise)
install(FILES "${PROJECT_BINARY_DIR}/bin/lanewise++" DESTINATION bin)
install(TARGETS LanewiseTool lanewise-device-compiler lanewise-import
                lanewise-offload-wrapper lanewise-opencl-probe DESTINATION bin)
install(TARGETS LanewiseRuntime LanewiseClang DESTINATION lib)
install(DIRECTORY runtime/include/ targets/include/ DESTINATION ${header_folder})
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

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME lanewise)
set(CPACK_PACKAGE_CONTACT "The Lanewise developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "SYCL 2020 toolchain for Clang 22")
set(CPACK_PACKAGE_DESCRIPTION
    "A compiler driver, device compiler and runtime that run SYCL kernels on
x86-64 CPUs, NVIDIA GPUs and OpenCL devices.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What dpkg-shlibdeps does not find, mostly because it is loaded on demand.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-22, lld-22, libllvm22, libsleef3")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libclc-22, libclang-rt-22-dev, llvm-22")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ocl-icd-libopencl1, llvm-spirv-19")
include(CPack)
