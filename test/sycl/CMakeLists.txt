include(${PROJECT_SOURCE_DIR}/cmake/Sycl.cmake)

# DPC++ emits quite different SPIR-V for each of these options.
file(GLOB programs CONFIGURE_DEPENDS *.cpp)
foreach(source ${programs})
  cmake_path(GET source STEM name)
  foreach(option -O2 -O0 -g)
    weft_add_sycl_test(${name}${option} ${source} ${option})
  endforeach()
endforeach()
