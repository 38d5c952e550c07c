// A program binary, as an application might hand it back.

#include "Compile.h"
#include "Fuzzer.h"
#include "abi/Spirv.h"

#include <algorithm>
#include <random>

void feed(std::string_view input) {
  std::optional<weft::ProgramInput> program = weft::fromBinary(input);
  if (!program) return;
  const std::string saved = weft::toBinary(*program);
  const std::optional<weft::ProgramInput> loaded = weft::fromBinary(saved);
  require(loaded && weft::toBinary(*loaded) == saved, "a program that is saved loads as the same");
  compileKernels(std::move(*program), 0);
}

// NOLINTBEGIN(readability-identifier-naming): libFuzzer dictates the names.
extern "C" size_t LLVMFuzzerMutate(uint8_t *bytes, size_t count, size_t capacity);

/// Half of the changes are to a field, under a checksum that is right again. OpenCL C itself is left to clang's
/// fuzzers. A seed that is a SPIR-V module is first wrapped in a binary.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t count, size_t capacity, unsigned seed) {
  // NOLINTEND(readability-identifier-naming)
  using Language = weft::ModuleInput::Language;
  std::minstd_rand random(seed);
  const std::string_view input(reinterpret_cast<const char *>(bytes), count);
  std::optional<weft::ProgramInput> program = weft::fromBinary(input);
  if (weft::abi::isSpirvBinary(input)) program = {{{.contents = std::string(input)}}};
  if (!program || random() % 2) return LLVMFuzzerMutate(bytes, count, capacity);

  const auto mutated = [](std::string text) {
    const size_t size = text.size();
    text.resize(size + 16);
    text.resize(LLVMFuzzerMutate(reinterpret_cast<uint8_t *>(text.data()), size, text.size()));
    return text;
  };
  weft::ModuleInput &module = program->modules[random() % program->modules.size()];
  switch (random() % 9) {
  case 0: module.path = mutated(module.path); break;
  case 1: module.options = mutated(module.options); break;
  case 2: module.headers[mutated("a.h")] = "#define N 1"; break;
  case 3: module.included = {mutated("/"), {{mutated(module.path), "#define N 2"}}}; break;
  case 4: module.specializationValues[random() % 8] = uint64_t(random()) << random() % 64; break;
  case 5: program->modules.push_back(weft::ModuleInput(module)); break;
  case 6: program->form = static_cast<weft::ProgramInput::Form>(random() % 3); break;
  case 7: module = {Language::OpenClC, "#include \"a.h\"\nkernel void k(global int *p) { *p = N; }", "k.cl"}; break;
  default: module.contents = module.language == Language::Spirv ? mutated(module.contents) : module.contents;
  }
  const std::string binary = weft::toBinary(*program);
  return binary.size() <= capacity ? std::ranges::copy(binary, bytes).out - bytes : count;
}
