# The .deb and the tarball that `cpack` makes. Each holds what is installed, and the components below.

# Debian's statements of copyright, for the code of others that a package holds.
function(weft_install_notices component)
  foreach(package ${ARGN})
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${documents}/notices RENAME ${package}
      COMPONENT ${component} EXCLUDE_FROM_ALL OPTIONAL)
  endforeach()
endfunction()
weft_install_notices(Notices llvm-22-dev libcli11-dev nlohmann-json3-dev spirv-headers spirv-tools)

# The tarball's user may be unable to install the libraries that a base system lacks.
weft_install_notices(Tarball libsleef3 libtbb12)
install(CODE "
  file(GET_RUNTIME_DEPENDENCIES LIBRARIES \"$<TARGET_FILE:weft>\" RESOLVED_DEPENDENCIES_VAR libraries
    PRE_INCLUDE_REGEXES ^libtbb ^libsleef PRE_EXCLUDE_REGEXES .)
  file(INSTALL \${libraries} DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_LIBDIR}/weft\" FOLLOW_SYMLINK_CHAIN)"
  COMPONENT Tarball EXCLUDE_FROM_ALL)
configure_file(${templates}/activate.bash.in ${generated}/activate.bash @ONLY)
install(FILES ${generated}/activate.bash DESTINATION . COMPONENT Tarball EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME weft)
set(CPACK_PACKAGE_FILE_NAME weft-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Weft project")
set(CPACK_PACKAGE_DESCRIPTION
  "Weft compiles SPIR-V and OpenCL C kernels to SIMD code. It is an OpenCL driver,\na C++ library and the spirv-run command.")
set(CPACK_WEFT_STRIP ${CMAKE_STRIP})
set(CPACK_PRE_BUILD_SCRIPTS ${templates}/Strip.cmake)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ocl-icd-libopencl1 | libopencl1")
set(CPACK_DEBIAN_PACKAGE_PROVIDES opencl-icd)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${templates}/postinst)

configure_file(${templates}/ByGenerator.cmake.in ${generated}/ByGenerator.cmake @ONLY)
set(CPACK_PROJECT_CONFIG_FILE ${generated}/ByGenerator.cmake)
include(CPack)
