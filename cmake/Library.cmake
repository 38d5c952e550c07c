# libweft.so and the file that announces it to the OpenCL loader.
