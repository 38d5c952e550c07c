find_package(OpenCL REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/Spirv.cmake)
weft_add_spirv(opencl-test-kernels ../runtime/Kernels.cl)

# The driver, through the system's ICD loader.
weft_add_unit_test(opencl
  SOURCES
    CacheTest.cpp CaptureTest.cpp CheckTest.cpp CommandBufferTest.cpp CommandTest.cpp DeviceLibraryTest.cpp
    GuestTest.cpp ImageTest.cpp MemoryTest.cpp ObjectTest.cpp OutOfMemoryTest.cpp ProgramTest.cpp
  USES OpenCL::OpenCL ${CMAKE_DL_LIBS})
find_library(WEFT_OTHER_LLVM NAMES LLVM-15 LLVM-14 LLVM-22 LLVM HINTS ${LLVM_LIBRARY_DIRS} REQUIRED
  DOC "A shared LLVM, for the tests to load beside Weft")
target_compile_definitions(opencl-test PRIVATE OTHER_LLVM="${WEFT_OTHER_LLVM}")
target_compile_definitions(opencl-test PRIVATE
  CL_TARGET_OPENCL_VERSION=300 KERNELS="${CMAKE_CURRENT_BINARY_DIR}/Kernels.spv" ICD_FOLDER="${PROJECT_BINARY_DIR}/icd")
add_dependencies(opencl-test opencl-test-kernels weft)
find_program(WEFT_SPIRV_AS spirv-as REQUIRED)
add_custom_command(OUTPUT DeviceLibrary.spv DEPENDS DeviceLibrary.spvasm
  COMMAND ${WEFT_SPIRV_AS} ${CMAKE_CURRENT_SOURCE_DIR}/DeviceLibrary.spvasm -o DeviceLibrary.spv)
target_sources(opencl-test PRIVATE DeviceLibrary.spv)
target_compile_definitions(opencl-test PRIVATE DEVICE_LIBRARY="${CMAKE_CURRENT_BINARY_DIR}/DeviceLibrary.spv")
set_tests_properties(opencl PROPERTIES ENVIRONMENT WEFT_SPECIALIZE=always TIMEOUT 120)
