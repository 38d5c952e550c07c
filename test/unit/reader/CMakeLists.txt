# Prints kernel IR for the tests in test/lit/reader, without the rest of Weft.
add_executable(weft-read WeftRead.cpp)
target_link_libraries(weft-read PRIVATE weft-reader)
