# What `cmake --install` puts where. docs/install.md describes the result.

include(CMakePackageConfigHelpers)

set(WEFT_ICD_DIR "" CACHE PATH "Where weft.icd goes. By default it is OpenCL/vendors in the system configuration folder")
set(templates ${PROJECT_SOURCE_DIR}/cmake/package)
set(generated ${PROJECT_BINARY_DIR}/package)

# All paths between installed files are relative, so that the whole can be moved. The library's own is for the tarball,
# which brings TBB and SLEEF. The build tree uses the same paths, as CMake would otherwise make room for them with empty
# entries, which stand for the current folder.
if(NOT CMAKE_SKIP_INSTALL_RPATH)
  file(RELATIVE_PATH library_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(spirv-run PROPERTIES INSTALL_RPATH "$ORIGIN/${library_folder};$ORIGIN/../lib")
  set_target_properties(weft PROPERTIES INSTALL_RPATH $ORIGIN/weft)
  set_target_properties(weft spirv-run PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
endif()

install(TARGETS weft EXPORT Weft INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS spirv-run EXPORT Weft)
install(DIRECTORY include/weft TYPE INCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/tools/spirv-run/spirv-run.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES tools/spirv-run/completion.bash
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME spirv-run)

set(documents ${CMAKE_INSTALL_DATAROOTDIR}/doc/weft)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${documents})
install(DIRECTORY docs examples DESTINATION ${documents})

# The library's interface is the standard library's, so the targets are all that find_package needs.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Weft)
install(EXPORT Weft NAMESPACE Weft:: FILE WeftConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(${generated}/WeftConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${generated}/WeftConfigVersion.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH header_folder ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${templates}/weft.pc.in ${generated}/weft.pc @ONLY)
install(FILES ${generated}/weft.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

configure_file(${templates}/InstallIcd.cmake.in ${generated}/InstallIcd.cmake @ONLY)
install(SCRIPT ${generated}/InstallIcd.cmake)

include(cmake/Packages.cmake)
