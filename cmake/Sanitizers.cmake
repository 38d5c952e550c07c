# What the presets "thread", "address" and "fuzz" switch on. Each instruments only the layers that its tests are about.

set(WEFT_SANITIZERS "" CACHE STRING "For -fsanitize=. With `fuzzer` among them, only the fuzzers link")
set(WEFT_SANITIZED_LAYERS "" CACHE STRING "The layers that the sanitizers watch")

if(WEFT_SANITIZERS)
  add_link_options(-fsanitize=${WEFT_SANITIZERS})
endif()

# The test of an object's dynamic type needs type information, which LLVM's libraries may lack.
function(weft_sanitize target)
  if(WEFT_SANITIZERS)
    target_compile_options(${target} PRIVATE
      -O1 -gline-tables-only -fsanitize=${WEFT_SANITIZERS} -fno-sanitize=vptr -fno-sanitize-recover=all)
  endif()
endfunction()
