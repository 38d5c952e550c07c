find_package(OpenCL REQUIRED)

weft_add_layer(opencl
  SOURCES
    Allocations.cpp Buffer.cpp CommandBuffer.cpp Context.cpp Declaration.cpp Device.cpp DeviceInfo.cpp Dispatch.cpp
    Event.cpp GlobalVariables.cpp Image.cpp ImageCommands.cpp Kernel.cpp KernelArguments.cpp Launch.cpp
    MemoryObject.cpp Platform.cpp Program.cpp ProgramCalls.cpp ProgramInfo.cpp Queue.cpp Region.cpp Sampler.cpp
    SharedMemory.cpp Status.cpp
  USES weft-runtime)
target_include_directories(weft-opencl SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(weft-opencl PRIVATE CL_TARGET_OPENCL_VERSION=300)
weft_precompile(weft-opencl)
