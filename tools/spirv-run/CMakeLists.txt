find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenCL REQUIRED)

add_executable(spirv-run
  ArgumentSyntax.cpp Array.cpp Bindings.cpp CommandLine.cpp Comparison.cpp Contents.cpp ElementType.cpp Files.cpp
  Help.cpp Images.cpp Invocation.cpp Json.cpp Module.cpp Npy.cpp Requests.cpp Results.cpp Signature.cpp Sweep.cpp
  Terminal.cpp Text.cpp main.cpp
  # The verbs.
  Bench.cpp Check.cpp Compare.cpp Devices.cpp Emit.cpp Inspect.cpp Run.cpp
  bench/Baseline.cpp bench/Measurement.cpp bench/Peak.cpp bench/Plot.cpp bench/Sampling.cpp bench/Statistics.cpp
  bench/Summary.cpp
  devices/Device.cpp devices/GuardedMemory.cpp devices/OpenCl.cpp devices/OpenClInstance.cpp devices/OpenClProgram.cpp
  devices/Visibility.cpp devices/WeftInstance.cpp)
target_include_directories(spirv-run PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(spirv-run SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_link_libraries(spirv-run PRIVATE weft CLI11::CLI11 nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
weft_precompile(spirv-run <filesystem> <nlohmann/json.hpp>)

add_custom_command(OUTPUT spirv-run.1 COMMAND spirv-run --manual > spirv-run.1 DEPENDS spirv-run)
add_custom_target(manual ALL DEPENDS spirv-run.1)
