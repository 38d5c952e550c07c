weft_add_unit_test(builtin-lowering SOURCES LoweringTest.cpp PrintfTest.cpp USES weft-builtins)
