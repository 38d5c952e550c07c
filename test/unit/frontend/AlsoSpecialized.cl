int __attribute__((overloadable)) __spirv_SpecConstant(int id, int byDefault);

kernel void other(global int *out) { *out = __spirv_SpecConstant(7, 2); }
