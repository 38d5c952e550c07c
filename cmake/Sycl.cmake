include_guard()

set(WEFT_DPCPP ${PROJECT_BINARY_DIR}/dpcpp CACHE PATH "Where DPC++ is installed, for the SYCL tests and benchmarks")
if(EXISTS ${WEFT_DPCPP}/bin/icpx)
  set(WEFT_HAS_DPCPP TRUE CACHE INTERNAL "")
else()
  set(WEFT_HAS_DPCPP FALSE CACHE INTERNAL "")
endif()

# weft_add_sycl_program(TARGET PROGRAM SOURCE [OPTION...])
#
# Declares a target that builds one source file with DPC++, to PROGRAM in the current build folder. It is slow, so it is
# not among the default targets.
function(weft_add_sycl_program target program source)
  cmake_path(ABSOLUTE_PATH source)
  cmake_path(GET source PARENT_PATH folder)
  file(GLOB headers CONFIGURE_DEPENDS ${folder}/*.h)
  add_custom_command(OUTPUT ${program} DEPENDS ${source} ${headers} VERBATIM
    COMMAND ${WEFT_DPCPP}/bin/icpx -fsycl ${source} -o ${program} -Wl,-rpath,${WEFT_DPCPP}/lib ${ARGN})
  add_custom_target(${target} DEPENDS ${program})
endfunction()

# weft_add_sycl_test(NAME SOURCE [OPTION...])
#
# Declares a test with the label `sycl`, which builds a program if need be and runs it on Weft: once as it comes, and
# once with specialized code from the first launch. Without DPC++ the test is reported as skipped.
function(weft_add_sycl_test name source)
  set(test sycl-${name})
  if(NOT WEFT_HAS_DPCPP)
    add_test(NAME ${test} COMMAND sh -c "echo 'DPC++ is not in ${WEFT_DPCPP}: see docs/sycl.md'; exit 77")
    set_tests_properties(${test} PROPERTIES LABELS sycl SKIP_RETURN_CODE 77)
    return()
  endif()

  weft_add_sycl_program(${test} ${name} ${source} ${ARGN})
  add_test(NAME ${test} COMMAND sh -c "${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target ${test} &&
    ./${name} && WEFT_SPECIALIZE=always ./${name}")
  set(environment OCL_ICD_VENDORS=${PROJECT_BINARY_DIR}/icd SYCL_DEVICE_ALLOWLIST=BackendName:opencl
    LD_LIBRARY_PATH=${WEFT_DPCPP}/lib WEFT_CACHE=0 WEFT_VERIFY=1)
  set_tests_properties(${test} PROPERTIES LABELS sycl ENVIRONMENT "${environment}" RESOURCE_LOCK build-folder)
endfunction()
