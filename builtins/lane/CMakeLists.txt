# Compiles the code for one lane to a file of bitcode for each CPU level: Sse42.bc, Avx2.bc and Avx512.bc.
set(sources
  Exact Exponential Half Image ImageBlock InverseTrigonometric Logarithm Native Power Precise Root Special Trigonometric)

find_program(WEFT_LLVM_LINK llvm-link HINTS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH REQUIRED)

# The code stays scalar, rounds just as it is written, and has all its helpers inlined.
set(flags -std=c++23 -O2 -Wall -Wextra -I${PROJECT_SOURCE_DIR} -fno-exceptions -fno-math-errno -ffp-contract=off
  -fno-strict-aliasing -fno-vectorize -fno-slp-vectorize -fno-jump-tables -mllvm -inline-threshold=100000
  -mllvm -inline-cold-callsite-threshold=100000 -mllvm -disable-vector-combine)
if(CMAKE_COMPILE_WARNING_AS_ERROR)
  list(APPEND flags -Werror)
endif()

foreach(level Sse42 Avx2 Avx512)
  set(parts)
  foreach(source ${sources})
    set(part ${source}.${level}.bc)
    add_custom_command(OUTPUT ${part} DEPENDS ${source}.cpp DEPFILE ${part}.d VERBATIM
      COMMAND ${WEFT_CLANG} ${flags} -DWEFT_CPU_LEVEL=${level} -emit-llvm -c -MD -MF ${part}.d -o ${part}
              ${CMAKE_CURRENT_SOURCE_DIR}/${source}.cpp)
    list(APPEND parts ${part})
  endforeach()
  add_custom_command(OUTPUT ${level}.bc DEPENDS ${parts} COMMAND ${WEFT_LLVM_LINK} ${parts} -o ${level}.bc VERBATIM)
  list(APPEND bitcode ${CMAKE_CURRENT_BINARY_DIR}/${level}.bc)
endforeach()

add_custom_target(weft-bitcode DEPENDS ${bitcode})
set(bitcode ${bitcode} PARENT_SCOPE)
