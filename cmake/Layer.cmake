# weft_add_layer(NAME SOURCES file... [USES library...])
#
# Declares the static library weft-NAME, one of the layers that make up libweft.so. Tests and the pass driver link
# layers directly, since the shared library hides them.
function(weft_add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SOURCES;USES")
  add_library(weft-${name} STATIC ${layer_SOURCES})
  target_include_directories(weft-${name} PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(weft-${name} PUBLIC ${layer_USES})
  if(name IN_LIST WEFT_SANITIZED_LAYERS)
    weft_sanitize(weft-${name})
  endif()
endfunction()
