# The tool finds share/cxxtract from its own place, so an installation can be moved.
include(CMakePackageConfigHelpers)

set_target_properties(cxxtract PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS cxxtract RUNTIME DESTINATION bin)
install(FILES "${CXXTRACT_DATA}/cxxtract-runtime.jar" DESTINATION share/cxxtract)
install(DIRECTORY stubgen/support DESTINATION share/cxxtract)

write_basic_package_version_file(cxxtractConfigVersion.cmake
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES cmake/cxxtractConfig.cmake "${PROJECT_BINARY_DIR}/cxxtractConfigVersion.cmake"
  DESTINATION share/cmake/cxxtract)

install(FILES cli/shell/cxxtract.1 DESTINATION share/man/man1)
install(FILES cli/shell/cxxtract.bash DESTINATION share/bash-completion/completions RENAME cxxtract)
install(DIRECTORY docs/ DESTINATION share/doc/cxxtract)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The cxxtract authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Makes C and C++ libraries callable from Java")
set(CPACK_PACKAGE_DESCRIPTION "cxxtract turns a C or C++ header into a JAR and a shared library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-${LLVM_VERSION_MAJOR}, lld-${LLVM_VERSION_MAJOR}")
# Many JDKs are installed without apt, which is why this is no dependency.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "openjdk-25-jdk-headless | java25-sdk-headless, pkgconf")
include(CPack)
