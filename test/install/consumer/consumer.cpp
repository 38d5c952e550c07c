#include <weft/Weft.h>

int main() try {
  // This needs clang's headers and the builtin library, both of which must be in libweft.so.
  const weft::Source source{"kernel void power(global float *x) { *x = pow(*x, 3); }"};
  std::vector<float> x{2};
  weft::Queue().launch(weft::Program::compile({source}).kernel().setArguments(x), {.global = 1}).wait();
  return x[0] == 8 ? 0 : 1;
} catch (const std::exception &) {
  return 2;
}
