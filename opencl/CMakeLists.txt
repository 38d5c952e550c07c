find_package(OpenCL REQUIRED)

weft_add_layer(opencl
  SOURCES Buffer.cpp Context.cpp Device.cpp Dispatch.cpp Event.cpp Kernel.cpp Platform.cpp Program.cpp Queue.cpp Status.cpp
  USES weft-runtime)
target_include_directories(weft-opencl SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(weft-opencl PRIVATE CL_TARGET_OPENCL_VERSION=300)
