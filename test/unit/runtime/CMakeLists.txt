# The runtime's parts, most with host functions in place of compiled kernels.
weft_add_unit_test(runtime
  SOURCES
    ArgumentsTest.cpp CgroupTest.cpp ContestTest.cpp EventTest.cpp MemoryTest.cpp MutexTest.cpp PointersTest.cpp
    RangeTest.cpp TeamTest.cpp VariantsTest.cpp
  USES weft-runtime)
set_tests_properties(runtime PROPERTIES ENVIRONMENT WEFT_THREADS=4 TIMEOUT 120)

# The C++ API, through libweft.so.
include(${PROJECT_SOURCE_DIR}/cmake/Spirv.cmake)
weft_add_spirv(api-test-kernels Kernels.cl)
weft_add_unit_test(api SOURCES ApiTest.cpp GuestTest.cpp USES Weft::weft)
target_compile_definitions(api-test PRIVATE KERNELS="${CMAKE_CURRENT_BINARY_DIR}/Kernels.spv")
add_dependencies(api-test api-test-kernels)
set_tests_properties(api PROPERTIES TIMEOUT 120)
