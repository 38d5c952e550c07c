weft_add_layer(support SOURCES BuildOptions.cpp Printf.cpp ProgramInput.cpp Settings.cpp)
