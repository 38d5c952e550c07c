weft_add_layer(ir
  SOURCES
    CallGraph.cpp FrontEnd.cpp Intrinsics.cpp KernelIr.cpp Kernels.cpp Mangling.cpp Operations.cpp Rewrites.cpp
    Types.cpp
    # What each of OpenCL C's functions means.
    functions/Atomics.cpp functions/Call.cpp functions/Conversions.cpp functions/Functions.cpp functions/Groups.cpp
    functions/Images.cpp functions/Numeric.cpp
  USES weft-llvm)
weft_precompile(weft-ir ${WEFT_IR_HEADERS})
