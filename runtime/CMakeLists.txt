weft_add_layer(runtime
  SOURCES
    Arguments.cpp Assumptions.cpp Cgroup.cpp Contest.cpp Dispatcher.cpp Image.cpp Kernel.cpp Launch.cpp Memory.cpp Mutex.cpp
    Program.cpp Queue.cpp Range.cpp Recording.cpp Resources.cpp Team.cpp Texel.cpp Transfer.cpp Variants.cpp
    Workers.cpp
    check/Allocations.cpp check/CheckedLaunch.cpp check/History.cpp check/Objects.cpp check/Order.cpp check/Report.cpp
    check/Wording.cpp
  USES weft-jit weft-support TBB::tbb Threads::Threads)
set_source_files_properties(Workers.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=thread SKIP_PRECOMPILE_HEADERS ON)
target_compile_definitions(weft-runtime PUBLIC WEFT_VERSION="${PROJECT_VERSION}")

# The public C++ API of include/weft.
weft_add_layer(api
  SOURCES api/Buffer.cpp api/Image.cpp api/Kernel.cpp api/Program.cpp api/Queue.cpp api/Types.cpp
  USES weft-runtime)
weft_precompile(weft-runtime)
