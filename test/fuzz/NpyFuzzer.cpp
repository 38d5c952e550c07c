// A .npy file.

#include "Fuzzer.h"
#include "Npy.h"

void feed(std::string_view input) {
  const spirv_run::Array array = spirv_run::decodeNpy(input);
  require(array.bytes.size() <= input.size(), "an array is no larger than its file");
  const spirv_run::Array again = spirv_run::decodeNpy(spirv_run::encodeNpy(array));
  require(again.bytes == array.bytes && again.type.name() == array.type.name(),
          "an array that is saved loads as the same");
  spirv_run::format("x", array, true);
}
