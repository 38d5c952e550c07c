// Runs saxpy.spv, from the current folder, on two vectors.

#include <weft/Weft.h>

#include <iostream>

int main() try {
  const std::vector<float> x{1, 2, 3, 4};
  std::vector<float> y(x.size(), 10);

  weft::Kernel saxpy = weft::Program::load("saxpy.spv").kernel();
  weft::Queue queue;
  queue.launch(saxpy.setArguments(2.0F, x, y), {.global = x.size()}).wait();

  for (const float value : y) std::cout << value << ' ';
  std::cout << '\n';
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
