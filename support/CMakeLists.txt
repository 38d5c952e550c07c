weft_add_layer(support SOURCES Printf.cpp Settings.cpp)
