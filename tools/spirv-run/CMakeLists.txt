find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(spirv-run
  ArgumentSyntax.cpp Array.cpp Bindings.cpp CommandLine.cpp Comparison.cpp Contents.cpp ElementType.cpp Emit.cpp
  Files.cpp GuardedMemory.cpp Images.cpp Inspect.cpp Json.cpp Launch.cpp Module.cpp Npy.cpp Run.cpp Signature.cpp
  Text.cpp main.cpp)
target_link_libraries(spirv-run PRIVATE weft CLI11::CLI11 nlohmann_json::nlohmann_json)
