weft_add_layer(support SOURCES Settings.cpp)
