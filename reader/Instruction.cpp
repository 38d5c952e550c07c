#include "reader/Instruction.h"

#include "weft/Error.h"

#include <bit>

namespace weft::reader {
namespace {

[[noreturn]] void report(Error::Kind kind, const Instruction &instruction, const llvm::Twine &message) {
  throw Error(kind, (instruction.position() + ": " + message).str());
}

} // namespace

void Id::fail(const llvm::Twine &complaint) const { user->fail("%" + llvm::Twine(number) + " " + complaint); }

std::span<const uint32_t> Operands::words(size_t count) {
  owner->require(count <= rest.size(), "an operand is missing");
  const auto taken = rest.first(count);
  rest = rest.subspan(count);
  return taken;
}

std::string_view Operands::string() {
  static_assert(std::endian::native == std::endian::little, "a string's first byte is the lowest of its word");
  const std::string_view bytes(reinterpret_cast<const char *>(rest.data()), rest.size_bytes());
  const size_t length = bytes.find('\0');
  owner->require(length != std::string_view::npos, "a string has no end");
  words(length / sizeof(uint32_t) + 1);
  return bytes.substr(0, length);
}

std::string Instruction::name() const {
  return grammar ? grammar->name : "opcode " + std::to_string(static_cast<uint32_t>(op));
}

std::string Instruction::position() const {
  const std::string module = moduleNumber ? "module " + std::to_string(moduleNumber) + ", " : "";
  return module + "word " + std::to_string(offset) + " (" + name() + ")";
}

void Instruction::fail(const llvm::Twine &message) const { report(Error::Kind::InvalidModule, *this, message); }

void Instruction::refuse(const llvm::Twine &message) const { report(Error::Kind::Unsupported, *this, message); }

void Instruction::refuseOpcode() const {
  if (!grammar) refuse("unknown instructions are not supported");
  const llvm::StringRef capability = llvm::StringRef(grammar->capabilities).split(' ').first;
  if (capability.contains("Pipe")) refuse("pipes are not supported");
  if (capability == "DeviceEnqueue" || capability == "SubgroupDispatch") refuse("device-side enqueue is not supported");
  if (capability.empty()) refuse("this instruction is not supported here");
  refuse("this instruction, of the capability " + capability + ", is not supported here");
}

} // namespace weft::reader
