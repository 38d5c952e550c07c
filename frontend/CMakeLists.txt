# clang's own CMake package insists on every one of its tools, which distributions ship apart.
find_path(WEFT_CLANG_INCLUDE_DIR clang/CodeGen/ModuleBuilder.h HINTS ${LLVM_INCLUDE_DIRS} REQUIRED)
find_file(WEFT_OPENCL_BASE_HEADER opencl-c-base.h
  HINTS ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include REQUIRED)
set(clang_libraries)
foreach(name CodeGen Frontend Driver Options Parse Serialization Sema APINotes Edit AnalysisLifetimeSafety Analysis
             ASTMatchers AST Support Lex Basic)
  find_library(WEFT_CLANG_${name} libclang${name}.a HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
  list(APPEND clang_libraries ${WEFT_CLANG_${name}})
endforeach()
llvm_map_components_to_libnames(llvm_for_clang
  coverage frontenddriver frontendhlsl frontendopenmp objcarcopts option windowsdriver)

weft_add_layer(frontend
  SOURCES
    # From source to clang's IR.
    Clang.cpp ClangArguments.cpp SourceFiles.cpp
    # From there to kernel IR.
    Extract.cpp Frontend.cpp Instructions.cpp Kernels.cpp
  USES weft-ir weft-support ${clang_libraries} ${llvm_for_clang})
target_include_directories(weft-frontend SYSTEM PRIVATE ${WEFT_CLANG_INCLUDE_DIR})
set(extensions ${CMAKE_CURRENT_SOURCE_DIR}/Extensions.cl)
set_source_files_properties(SourceFiles.cpp PROPERTIES
  OBJECT_DEPENDS "${WEFT_OPENCL_BASE_HEADER};${extensions}"
  COMPILE_DEFINITIONS "WEFT_OPENCL_BASE_HEADER=\"${WEFT_OPENCL_BASE_HEADER}\";WEFT_OPENCL_EXTENSIONS=\"${extensions}\"")
