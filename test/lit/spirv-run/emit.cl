// RUN: %clang-spirv -O2 -fno-discard-value-names %s -o %t.spv

kernel void repeat(global float *data, int rounds) {
  for (int round = 0; round < rounds; round++) data[get_global_id(0)] *= data[get_global_id(0)];
}

kernel void other(global int *data) { data[get_global_id(0)] = 7; }

// RUN: spirv-run emit %t.spv --stage spirv | grep OpEntryPoint | count 2
// RUN: spirv-run emit %t.spv --stage read | grep -E "^define .*@(repeat|other)\(" | count 2

// RUN: spirv-run emit %t.spv -k repeat --stage asm --cpu znver4 -o %t.s | count 0
// RUN: grep "vmulps.*zmm" %t.s
// RUN: spirv-run emit %t.spv -k repeat --stage asm --cpu nehalem | grep -w mulps

// The CPU's name only tunes. Its instructions come from a list of features, which a virtual machine may have cut short.
// RUN: spirv-run emit %t.spv -k repeat --stage optimize --cpu znver3 | \
// RUN:   grep '"target-cpu"="x86-64" "target-features"="[^"]*+avx2[^"]*" "tune-cpu"="znver3"'

// The code assumes what the command gives, which may be all that `run` would take.
// RUN: spirv-run emit %t.spv -k repeat rounds=0 --stage asm | not grep mul[ps]s
// RUN: spirv-run emit %t.spv -k repeat 64xf32 0 --global 64 --print data --stage asm | not grep mul[ps]s

// RUN: spirv-run emit %t.spv --stage asm --json - | %python -m json.tool | grep '"name": ' | count 2
// RUN: %exits 2 spirv-run emit %t.spv --stage nothing | grep "there is no stage 'nothing', only spirv, read, .*asm"
// RUN: %exits 2 spirv-run emit %t.spv --stage asm --cpu nothing | grep "'nothing'"
// RUN: %exits 2 spirv-run emit %t.spv | grep -e "--stage is required"
