# This folder also builds alone, against an installed Weft.
cmake_minimum_required(VERSION 4.4)
project(Diffuse LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(Weft REQUIRED)
endif()
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)

add_executable(diffuse diffuse.cpp)
set_target_properties(diffuse PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(diffuse PRIVATE Weft::weft MPI::MPI_CXX)
