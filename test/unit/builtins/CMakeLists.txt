weft_add_unit_test(builtin-lowering SOURCES LoweringTest.cpp PrintfTest.cpp USES weft-builtins)

# The others run kernels through the C++ API.
add_library(weft-builtin-testing STATIC Elementwise.cpp Exactly.cpp MathFunctions.cpp Numbers.cpp)
target_link_libraries(weft-builtin-testing PUBLIC weft weft-builtins GTest::gtest)

include(${PROJECT_SOURCE_DIR}/cmake/Spirv.cmake)
weft_add_spirv(image-test-kernels images.cl)
weft_add_unit_test(builtins
  SOURCES AccuracyTest.cpp ConversionTest.cpp ExactMathTest.cpp GeometricTest.cpp ImageTest.cpp IntegerTest.cpp Main.cpp
  USES weft-builtin-testing)
add_dependencies(builtins-test image-test-kernels)
target_compile_definitions(builtins-test PRIVATE WEFT_IMAGE_KERNELS="${CMAKE_CURRENT_BINARY_DIR}/images.spv")

set_tests_properties(builtins PROPERTIES ENVIRONMENT WEFT_CACHE=0)
foreach(cpu haswell nehalem)
  add_test(NAME builtins-${cpu} COMMAND builtins-test)
  set_tests_properties(builtins-${cpu} PROPERTIES ENVIRONMENT "WEFT_CACHE=0;WEFT_CPU=${cpu}" SKIP_RETURN_CODE 77)
endforeach()

add_executable(builtin-accuracy AccuracyReport.cpp)
set_target_properties(builtin-accuracy PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test)
target_link_libraries(builtin-accuracy PRIVATE weft-builtin-testing)
