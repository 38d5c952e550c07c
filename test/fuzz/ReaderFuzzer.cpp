// A SPIR-V module, through the reader and the compiler to machine code.

#include "Compile.h"
#include "Fuzzer.h"

#include <cstring>
#include <random>

void feed(std::string_view input) {
  // The header's last word is reserved, so it is free to choose the variant.
  constexpr size_t reserved = 16;
  compileKernels({{{.contents = std::string(input)}}}, input.size() > reserved ? input[reserved] : 0);
}

// NOLINTBEGIN(readability-identifier-naming): libFuzzer dictates the names.
extern "C" size_t LLVMFuzzerMutate(uint8_t *bytes, size_t count, size_t capacity);

/// Most changes of bytes break the stream of instructions. These keep it whole, and so get further.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t count, size_t capacity, unsigned seed) {
  // NOLINTEND(readability-identifier-naming)
  constexpr size_t headerWords = 5;
  std::minstd_rand random(seed);
  std::vector<uint32_t> words(count / sizeof(uint32_t));
  std::vector<std::span<uint32_t>> instructions;
  if (!words.empty()) std::memcpy(words.data(), bytes, words.size() * sizeof(uint32_t));
  for (size_t at = headerWords; at < words.size() && words[at] >> 16 != 0 && words[at] >> 16 <= words.size() - at;
       at += words[at] >> 16)
    instructions.emplace_back(&words[at], words[at] >> 16);
  if (instructions.empty() || random() % 8 == 0) return LLVMFuzzerMutate(bytes, count, capacity);

  const std::span target = instructions[random() % instructions.size()];
  const std::span other = instructions[random() % instructions.size()];
  const size_t operand = random() % target.size();
  const auto position = words.begin() + (target.data() - words.data());
  const auto setOpcode = [&](uint32_t opcode) { target[0] = (target[0] & 0xffff0000) | (opcode & 0xffff); };
  switch (random() % 8) {
  case 0: words[headerWords - 1] = random() % 4; break;
  case 1: setOpcode(random() % 2 ? other[0] : target[0] + random() % 9 - 4); break;
  case 2: words.erase(position, position + target.size()); break;
  case 3: {
    const std::vector copy(other.begin(), other.end());
    words.insert(position, copy.begin(), copy.end());
    break;
  }
  case 4: LLVMFuzzerMutate(reinterpret_cast<uint8_t *>(&target[operand]), sizeof(uint32_t), sizeof(uint32_t)); break;
  case 5: target[operand] += random() % 7 - 3; break;
  default: target[operand] = other[std::min(operand, other.size() - 1)];
  }
  count = std::min(words.size() * sizeof(uint32_t), capacity);
  std::memcpy(bytes, words.data(), count);
  return count;
}
