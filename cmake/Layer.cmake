option(WEFT_FUZZ "Build the fuzzers, with ASan and UBSan. Nothing else links then" OFF)
set(WEFT_FUZZED_LAYERS support ir reader builtins group jit CACHE STRING "The layers that WEFT_FUZZ instruments")
set(weft_fuzz_flags -O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize=vptr
  -fno-sanitize-recover=all)

# weft_add_layer(NAME SOURCES file... [USES library...])
#
# Declares the static library weft-NAME, one of the layers that make up libweft.so. Tests and the pass driver link
# layers directly, since the shared library hides them.
function(weft_add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SOURCES;USES")
  add_library(weft-${name} STATIC ${layer_SOURCES})
  target_include_directories(weft-${name} PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(weft-${name} PUBLIC ${layer_USES})
  if(WEFT_FUZZ AND name IN_LIST WEFT_FUZZED_LAYERS)
    target_compile_options(weft-${name} PRIVATE ${weft_fuzz_flags})
  endif()
endfunction()
