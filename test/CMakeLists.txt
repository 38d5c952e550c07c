find_package(GTest REQUIRED)
find_program(WEFT_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

# The first Python on the path may be a version manager's, without the distribution's packages.
function(weft_has_numpy result candidate)
  execute_process(COMMAND ${candidate} -c "import numpy" RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(WEFT_NUMPY_PYTHON python3 VALIDATOR weft_has_numpy DOC "A Python that has NumPy" REQUIRED)

# weft_add_unit_test(NAME SOURCES file... USES library...)
function(weft_add_unit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;USES")
  add_executable(${name}-test ${test_SOURCES})
  set_target_properties(${name}-test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test)
  target_include_directories(${name}-test PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name}-test PRIVATE ${test_USES} GTest::gtest_main)
  weft_sanitize(${name}-test)
  list(LENGTH test_SOURCES count)
  if(count GREATER 3)
    weft_precompile(${name}-test <gtest/gtest.h>)
  endif()
  add_test(NAME ${name} COMMAND ${name}-test)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT_MODIFICATION WEFT_CACHE=set:0)
endfunction()

# Each folder of GoogleTest sources declares its own programs.
file(GLOB unit_lists CONFIGURE_DEPENDS unit/*/CMakeLists.txt)
foreach(list ${unit_lists})
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

if(WEFT_INSTALL)
  add_subdirectory(install)
endif()

add_subdirectory(fuzz)
add_subdirectory(sycl)

configure_file(lit/lit.site.cfg.py.in lit/lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${WEFT_LIT} --succinct --verbose --show-unsupported ${CMAKE_CURRENT_BINARY_DIR}/lit)
