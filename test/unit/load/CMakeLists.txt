find_package(OpenCL REQUIRED)

# A program of its own, so that what other tests leave behind doesn't count.
weft_add_unit_test(load SOURCES LoadTest.cpp USES OpenCL::OpenCL)
target_compile_definitions(load-test PRIVATE CL_TARGET_OPENCL_VERSION=300
  KERNELS="${PROJECT_BINARY_DIR}/test/unit/opencl/Kernels.spv" ICD_FOLDER="${PROJECT_BINARY_DIR}/icd")
add_dependencies(load-test opencl-test-kernels weft)
set_tests_properties(load PROPERTIES TIMEOUT 300)
