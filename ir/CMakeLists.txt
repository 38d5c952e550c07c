weft_add_layer(ir SOURCES CallGraph.cpp Intrinsics.cpp KernelIr.cpp Kernels.cpp Mangling.cpp USES weft-llvm)
