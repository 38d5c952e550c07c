get_target_property(spirv_includes SPIRV-Headers::SPIRV-Headers INTERFACE_INCLUDE_DIRECTORIES)
find_path(WEFT_SPIRV_GRAMMAR_DIR spirv.core.grammar.json HINTS ${spirv_includes} PATH_SUFFIXES spirv/unified1 REQUIRED)
set(grammars
  ${WEFT_SPIRV_GRAMMAR_DIR}/spirv.core.grammar.json
  ${CMAKE_CURRENT_SOURCE_DIR}/grammar-additions.json
  ${WEFT_SPIRV_GRAMMAR_DIR}/extinst.opencl.std.100.grammar.json)
add_custom_command(
  OUTPUT Enumerations.inc GrammarTables.inc
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/generate_grammar.py ${grammars} ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS generate_grammar.py ${grammars}
  COMMENT "Generating tables from SPIR-V's grammar")

weft_add_layer(reader
  SOURCES
    Enumerations.inc GrammarTables.inc
    # From bytes to an index of instructions.
    Assembler.cpp Binary.cpp Disassembler.cpp Grammar.cpp Instruction.cpp SpirvModule.cpp
    # From the index to kernel IR.
    Body.cpp BuiltinVariables.cpp Constants.cpp Kernels.cpp Linker.cpp Reader.cpp SourceLines.cpp Step.cpp
    Types.cpp Variable.cpp
    # What each instruction means.
    rules/Addresses.cpp rules/BuiltinCalls.cpp rules/Composites.cpp rules/ControlFlow.cpp rules/Conversions.cpp
    rules/FloatControls.cpp rules/Floats.cpp rules/Integers.cpp rules/Intrinsics.cpp rules/Literals.cpp
    rules/Memory.cpp rules/Rules.cpp
  USES weft-ir SPIRV-Tools-static)
target_include_directories(weft-reader PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
weft_precompile(weft-reader ${WEFT_IR_HEADERS})
