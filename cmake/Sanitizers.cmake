# What the presets "thread", "address" and "fuzz" switch on. Each instruments only the layers that its tests are about.

set(WEFT_SANITIZERS "" CACHE STRING "For -fsanitize=. With `fuzzer` among them, only the fuzzers link")
set(WEFT_SANITIZED_LAYERS "" CACHE STRING "The layers that the sanitizers watch")

if(WEFT_SANITIZERS)
  add_link_options(-fsanitize=${WEFT_SANITIZERS})
endif()

# The tests of types need information that LLVM's libraries may lack, and a signature that no compiled kernel has.
function(weft_sanitize target)
  if(WEFT_SANITIZERS)
    target_compile_options(${target} PRIVATE
      -O1 -gline-tables-only -fsanitize=${WEFT_SANITIZERS} -fno-sanitize=function,vptr -fno-sanitize-recover=all)
  endif()
endfunction()
