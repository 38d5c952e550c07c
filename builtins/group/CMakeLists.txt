weft_add_layer(group
  SOURCES BuiltInVariables.cpp Combine.cpp GroupCalls.cpp Primitives.cpp Reductions.cpp SubGroup.cpp Synchronization.cpp
  USES weft-builtins)
weft_precompile(weft-group ${WEFT_IR_HEADERS})
