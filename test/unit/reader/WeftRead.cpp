// usage: weft-read [--disassemble] [ID=BITS...] MODULE...
//
// Links the modules, with those values for specialization constants, and prints what the reader makes of them.

#include "reader/Reader.h"
#include "weft/Error.h"

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

namespace {

using namespace weft;

std::string spell(const abi::ValueType &type) {
  constexpr std::array kinds = {"unknown", "bool", "i", "f"};
  return kinds.at(size_t(type.kind)) + (type.bits ? std::to_string(type.bits) : "") +
         (type.components > 1 ? "x" + std::to_string(type.components) : "");
}

void print(const abi::KernelInfo &kernel) {
  constexpr std::array kinds = {"value", "global", "constant", "local", "image", "sampler"};
  llvm::outs() << "; kernel " << kernel.name << ": arguments " << kernel.argumentBytes << ", local "
               << kernel.localVariableBytes;
  if (const auto &size = kernel.requiredLocalSize)
    llvm::outs() << ", group " << (*size)[0] << "x" << (*size)[1] << "x" << (*size)[2];
  if (kernel.requiredSubGroupSize) llvm::outs() << ", sub-group " << kernel.requiredSubGroupSize;
  llvm::outs() << "\n";
  for (const abi::Parameter &parameter : kernel.parameters)
    llvm::outs() << ";   '" << parameter.name << "' " << kinds.at(size_t(parameter.kind)) << " "
                 << spell(parameter.type) << (parameter.readOnly ? " read-only" : "") << ", " << parameter.size
                 << " bytes at " << parameter.offset << "\n";
}

void run(std::span<char *> arguments) {
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> files;
  std::vector<std::string_view> modules;
  reader::SpecializationValues values;
  bool disassemble = false;
  for (const llvm::StringRef argument : arguments) {
    if (argument == "--disassemble") {
      disassemble = true;
    } else if (const auto [id, bits] = argument.split('='); !bits.empty()) {
      values[std::stoul(id.str())] = std::stoull(bits.str(), nullptr, 0);
    } else {
      auto file = llvm::MemoryBuffer::getFileOrSTDIN(argument);
      if (!file) throw Error(Error::Kind::InvalidArgument, "cannot read " + argument.str());
      modules.push_back(files.emplace_back(std::move(*file))->getBuffer());
    }
  }
  if (disassemble) {
    for (const std::string_view module : modules) llvm::outs() << reader::disassemble(module);
    return;
  }

  llvm::LLVMContext context;
  const ir::Translation translation = reader::read(context, modules, std::vector(modules.size(), values));
  for (const abi::KernelInfo &kernel : translation.info.kernels) print(kernel);
  for (const abi::SpecializationConstant &constant : translation.info.specializationConstants)
    llvm::outs() << "; specialization constant " << constant.id << " '" << constant.name << "' " << spell(constant.type)
                 << " = " << constant.defaultBits << "\n";
  llvm::outs() << *translation.module;
}

} // namespace

int main(int count, char **arguments) {
  try {
    run(std::span(arguments, count).subspan(1));
    return 0;
  } catch (const Error &error) {
    llvm::errs() << (error.kind() == Error::Kind::Unsupported     ? "unsupported: "
                     : error.kind() == Error::Kind::InvalidModule ? "invalid: "
                                                                  : "failed: ")
                 << error.what() << "\n";
  } catch (const std::exception &error) {
    llvm::errs() << "failed: " << error.what() << "\n";
  }
  return 1;
}
