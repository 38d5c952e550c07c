add_subdirectory(lane)

weft_add_layer(builtins
  SOURCES
    Accuracy.cpp Bitcode.cpp Call.cpp EmbeddedBitcode.cpp HostFunctions.cpp LaneFunctions.cpp Library.cpp
    OpaqueTypes.cpp Signature.cpp SlowConversions.cpp Stem.cpp X86.cpp
    lower/Approximate.cpp lower/Atomic.cpp lower/Conversion.cpp lower/Geometric.cpp lower/Image.cpp lower/Integer.cpp
    lower/Math.cpp lower/Printf.cpp lower/Vector.cpp
  USES weft-support weft-ir PkgConfig::SLEEF ${CMAKE_DL_LIBS})
add_dependencies(weft-builtins weft-bitcode)
set_source_files_properties(EmbeddedBitcode.cpp PROPERTIES
  OBJECT_DEPENDS "${bitcode}" COMPILE_DEFINITIONS WEFT_BITCODE_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/lane")
weft_precompile(weft-builtins ${WEFT_IR_HEADERS})
