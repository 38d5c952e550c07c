#include "reader/Binary.h"

#include "abi/Spirv.h"
#include "reader/Assembler.h"
#include "reader/Limits.h"
#include "weft/Error.h"

#include <llvm/ADT/bit.h>

#include <cstring>

namespace weft::reader {
namespace {

constexpr uint32_t magicNumber = 0x07230203;

} // namespace

Binary::Binary(std::string_view module, uint32_t moduleNumber) : moduleNumber(moduleNumber) {
  if (module.empty()) fail("the module is empty");
  if (abi::isSpirvBinary(module)) {
    if (module.size() % sizeof(uint32_t) != 0)
      fail("the module is truncated within word " + llvm::Twine(module.size() / sizeof(uint32_t)));
    storage.resize(module.size() / sizeof(uint32_t));
    std::memcpy(storage.data(), module.data(), module.size());
    if (storage.front() != magicNumber)
      for (uint32_t &word : storage) word = llvm::byteswap(word);
  } else {
    if (module.contains('\0')) fail("this is not SPIR-V: word 0 is not the magic number");
    std::string problem;
    storage = assemble(module, problem);
    if (storage.empty()) fail("this is not a SPIR-V binary, nor valid SPIR-V assembly: " + problem);
  }
  checkHeader();
}

void Binary::checkHeader() const {
  if (storage.size() < headerWords)
    fail("the module is truncated at word " + llvm::Twine(storage.size()) + ", in its header");
  const uint32_t major = storage[1] >> 16;
  const uint32_t minor = (storage[1] >> 8) & 0xff;
  if (major != 1 || minor > abi::newestSpirvMinorVersion)
    fail("word 1 (header): the version is " + llvm::Twine(major) + "." + llvm::Twine(minor) + ", not 1.0 to 1." +
         llvm::Twine(abi::newestSpirvMinorVersion));
  if (idBound() > limits::idBound)
    fail("word 3 (header): the id bound " + llvm::Twine(idBound()) + " is above the limit of " +
         llvm::Twine(limits::idBound));
}

std::vector<Instruction> Binary::instructions() const {
  std::vector<Instruction> result;
  result.reserve(storage.size() / 4);
  for (uint32_t offset = headerWords; offset < storage.size();) {
    const uint32_t wordCount = storage[offset] >> 16;
    const uint32_t opcode = storage[offset] & 0xffff;
    Instruction instruction{.op = static_cast<Op>(opcode),
                            .grammar = findInstruction(coreInstructions(), opcode),
                            .offset = offset,
                            .moduleNumber = moduleNumber};
    instruction.require(wordCount != 0, "the word count is 0");
    instruction.require(wordCount <= storage.size() - offset, "the module is truncated within this instruction");

    Operands operands(instruction, words().subspan(offset + 1, wordCount - 1));
    const bool hasType = instruction.grammar && instruction.grammar->hasType;
    const bool hasResult = instruction.grammar && instruction.grammar->hasResult;
    if (hasType) instruction.typeNumber = operands.literal();
    if (hasResult) {
      instruction.resultNumber = operands.literal();
      if (instruction.resultNumber == 0 || instruction.resultNumber >= idBound())
        instruction.result().fail("is outside the module's id bound");
    }
    instruction.words = operands.words(wordCount - 1 - hasType - hasResult);
    result.push_back(instruction);
    offset += wordCount;
  }
  return result;
}

void Binary::fail(const llvm::Twine &message) const {
  const std::string module = moduleNumber ? "module " + std::to_string(moduleNumber) + ": " : "";
  throw Error(Error::Kind::InvalidModule, module + message.str());
}

} // namespace weft::reader
