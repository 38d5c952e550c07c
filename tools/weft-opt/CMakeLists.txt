if(WEFT_BUILD_TESTS)
  add_executable(weft-opt main.cpp)
  target_link_libraries(weft-opt PRIVATE weft-jit)
endif()
