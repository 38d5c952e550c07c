foreach(way prefix tarball deb fetch)
  add_test(NAME install-${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${way} ${PROJECT_BINARY_DIR})
  set_tests_properties(install-${way} PROPERTIES RESOURCE_LOCK install-manifest)
endforeach()
