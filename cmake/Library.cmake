# libweft.so and the file that announces it to the OpenCL loader.

add_library(weft SHARED runtime/NoStaticDestructors.cpp)
add_library(Weft::weft ALIAS weft)
target_include_directories(weft PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(weft PUBLIC cxx_std_20)
target_link_libraries(weft PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,weft-api,weft-opencl>")
set_target_properties(weft PROPERTIES
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}
  LINK_DEPENDS ${PROJECT_SOURCE_DIR}/cmake/Exports.map)

# The library is a guest in other people's processes. It shows them only its interface, keeps to its own functions where
# theirs have the same names, and stays whole until the process is gone.
target_link_options(weft PRIVATE
  LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/Exports.map
  LINKER:-Bsymbolic-functions
  LINKER:--wrap=__cxa_atexit
  LINKER:-z,nodelete)
if(NOT WEFT_SANITIZERS) # Their runtimes are in the program.
  target_link_options(weft PRIVATE LINKER:--no-undefined)
endif()

# Most of the time that loading takes goes to relocations, and most of those are clang's. Packed, there is less to read.
target_link_options(weft PRIVATE LINKER:-z,pack-relative-relocs)

file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/icd/weft.icd CONTENT "$<TARGET_LINKER_FILE:weft>\n")
