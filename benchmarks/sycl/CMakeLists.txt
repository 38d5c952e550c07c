include(${PROJECT_SOURCE_DIR}/cmake/Sycl.cmake)

if(WEFT_HAS_DPCPP)
  weft_add_sycl_program(sycl-benchmark ${PROJECT_BINARY_DIR}/benchmarks/sycl-benchmark SyclBenchmark.cpp
    -std=c++20 -O2 -lbenchmark -lOpenCL
    -DSOURCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}" -DICD_FOLDER="${PROJECT_BINARY_DIR}/icd")
  add_dependencies(sycl-benchmark weft)
endif()
