find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_package(TBB REQUIRED)
find_package(SPIRV-Headers REQUIRED)
find_package(SPIRV-Tools REQUIRED)
pkg_check_modules(SLEEF REQUIRED IMPORTED_TARGET sleef)

find_program(WEFT_LLVM_CONFIG NAMES llvm-config-22 llvm-config REQUIRED)
execute_process(COMMAND ${WEFT_LLVM_CONFIG} --cmakedir OUTPUT_VARIABLE llvm_cmake_dir OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(LLVM 22.1 REQUIRED CONFIG HINTS ${llvm_cmake_dir})
find_program(WEFT_CLANG clang++ HINTS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH REQUIRED)

# LLVM is linked statically and hidden, so that Weft can share a process with another LLVM.
llvm_map_components_to_libnames(llvm_libraries
  core analysis bitreader bitwriter irreader linker passes transformutils scalaropts instcombine ipo
  orcjit jitlink x86codegen x86asmparser x86desc x86info)
add_library(weft-llvm INTERFACE)
target_include_directories(weft-llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(weft-llvm INTERFACE ${llvm_libraries})
target_link_options(weft-llvm INTERFACE LINKER:--as-needed LINKER:--gc-sections)
