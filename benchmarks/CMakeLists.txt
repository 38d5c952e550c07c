find_package(benchmark REQUIRED)
find_package(OpenCL REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/Spirv.cmake)

file(GLOB kernels CONFIGURE_DEPENDS kernels/*.cl)
weft_add_spirv(benchmark-kernels ${kernels} empty.cl spin.cl)

# weft_add_benchmark(NAME SOURCES file... USES library...)
function(weft_add_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 benchmark "" "" "SOURCES;USES")
  add_executable(${name}-benchmark ${benchmark_SOURCES})
  set_target_properties(${name}-benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/benchmarks)
  target_link_libraries(${name}-benchmark PRIVATE ${benchmark_USES} benchmark::benchmark)
  target_compile_definitions(${name}-benchmark PRIVATE
    SOURCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}" MODULE_FOLDER="${CMAKE_CURRENT_BINARY_DIR}"
    ICD_FOLDER="${PROJECT_BINARY_DIR}/icd")
  add_dependencies(${name}-benchmark benchmark-kernels weft)
endfunction()

weft_add_benchmark(opencl SOURCES OpenClBenchmark.cpp Workload.cpp USES OpenCL::OpenCL)
weft_add_benchmark(transfer SOURCES TransferBenchmark.cpp USES OpenCL::OpenCL)
weft_add_benchmark(image SOURCES ImageBenchmark.cpp USES OpenCL::OpenCL)
weft_add_benchmark(launch SOURCES LaunchBenchmark.cpp USES Weft::weft)

# These show that the benchmarks run. They judge no time.
add_test(NAME opencl-benchmark COMMAND opencl-benchmark --benchmark_filter=empty|reduce_tree --benchmark_min_time=0.01)
add_test(NAME transfer-benchmark COMMAND transfer-benchmark --benchmark_filter=/4KiB --benchmark_min_time=0.01)
add_test(NAME image-benchmark COMMAND image-benchmark --benchmark_filter=invert_rgba8 --benchmark_min_time=0.01)
add_test(NAME launch-benchmark COMMAND launch-benchmark --benchmark_filter=-/500 --benchmark_min_time=0.01)
set_tests_properties(opencl-benchmark transfer-benchmark image-benchmark launch-benchmark PROPERTIES
  FAIL_REGULAR_EXPRESSION "ERROR OCCURRED" ENVIRONMENT WEFT_CACHE=0)

file(GLOB suite_lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${suite_lists})
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
