weft_add_unit_test(random-kernels
  SOURCES random/Assemble.cpp random/Generate.cpp random/Interpret.cpp random/RandomKernelTest.cpp
  USES weft-jit)
weft_add_unit_test(disk-cache SOURCES DiskCacheTest.cpp USES weft-jit)

# The same seeds again, in code for CPUs with narrower vectors and no mask registers.
foreach(cpu haswell nehalem)
  add_test(NAME random-kernels-${cpu} COMMAND random-kernels-test)
  set_tests_properties(random-kernels-${cpu} PROPERTIES ENVIRONMENT "WEFT_CACHE=0;WEFT_CPU=${cpu};WEFT_RANDOM_KERNELS=60")
endforeach()
