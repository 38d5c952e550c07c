find_package(OpenCL REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/Spirv.cmake)
weft_add_spirv(opencl-test-kernels ../runtime/Kernels.cl)

# The driver, through the system's ICD loader.
weft_add_unit_test(opencl SOURCES CommandTest.cpp ObjectTest.cpp ProgramTest.cpp USES OpenCL::OpenCL)
target_compile_definitions(opencl-test PRIVATE
  CL_TARGET_OPENCL_VERSION=300 KERNELS="${CMAKE_CURRENT_BINARY_DIR}/Kernels.spv" ICD_FOLDER="${PROJECT_BINARY_DIR}/icd")
add_dependencies(opencl-test opencl-test-kernels weft)
set_tests_properties(opencl PROPERTIES TIMEOUT 120)
