weft_add_spirv(builtin-kernels builtins.cl)
weft_add_benchmark(builtin SOURCES BuiltinBenchmark.cpp USES OpenCL::OpenCL)
add_dependencies(builtin-benchmark builtin-kernels)

# This shows that the benchmark runs. It judges no time.
add_test(NAME builtin-benchmark COMMAND builtin-benchmark --benchmark_filter=/exp_|atomic_add_local)
