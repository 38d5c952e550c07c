# Prints kernel IR for the tests in test/lit/reader, without the rest of Weft.
add_executable(weft-read WeftRead.cpp)
target_link_libraries(weft-read PRIVATE weft-reader)

weft_add_unit_test(reader
  SOURCES BadInputTest.cpp CorruptionTest.cpp EncodingTest.cpp GrammarTest.cpp LimitsTest.cpp Modules.cpp
  USES weft-reader weft-builtins weft-group)
target_compile_definitions(reader-test PRIVATE WEFT_LIT_DIR="${PROJECT_SOURCE_DIR}/test/lit")
