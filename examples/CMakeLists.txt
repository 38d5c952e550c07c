include(${PROJECT_SOURCE_DIR}/cmake/Spirv.cmake)
weft_add_spirv(example-kernels saxpy.cl)

add_executable(saxpy saxpy.cpp)
set_target_properties(saxpy PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(saxpy PRIVATE Weft::weft)
add_dependencies(saxpy example-kernels)

add_test(NAME example COMMAND saxpy)
set_tests_properties(example PROPERTIES ENVIRONMENT WEFT_CACHE=0 PASS_REGULAR_EXPRESSION "^12 14 16 18 \n$")

add_subdirectory(mpi)

include(${PROJECT_SOURCE_DIR}/cmake/Sycl.cmake)
weft_add_sycl_test(example sycl/saxpy.cpp -O2)
