find_package(OpenCL REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/Spirv.cmake)
weft_add_spirv(frontend-test-kernels AlsoSpecialized.cl Specialized.cl)

# OpenCL C and the program calls, through the system's ICD loader.
weft_add_unit_test(frontend SOURCES SourceTest.cpp USES OpenCL::OpenCL)
target_compile_definitions(frontend-test PRIVATE CL_TARGET_OPENCL_VERSION=300
  OTHER_KERNELS="${CMAKE_CURRENT_BINARY_DIR}/AlsoSpecialized.spv"
  KERNELS="${CMAKE_CURRENT_BINARY_DIR}/Specialized.spv" ICD_FOLDER="${PROJECT_BINARY_DIR}/icd")
add_dependencies(frontend-test frontend-test-kernels weft)
