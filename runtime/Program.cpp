#include "runtime/Program.h"

#include "support/Settings.h"

#include <algorithm>

namespace weft::runtime {
namespace {

thread_local Clock::duration compileTime;

Specialize whenToSpecialize(unsigned width) {
  if (settings().specialize == "always") return Specialize::Always;
  return settings().specialize == "never" || width == 1 ? Specialize::Never : Specialize::WhenHot;
}

} // namespace

Program::Program(ProgramInput input, unsigned width)
    : compiler(std::move(input)), width(width ? width : settings().width) {
  for (const abi::KernelInfo &kernel : info().kernels) {
    const auto compile = [this, &kernel](const jit::Variant &variant) {
      const auto start = Clock::now();
      jit::Code code = compiler.compile(kernel, variant);
      compileTime += Clock::now() - start;
      return code;
    };
    variants.emplace_back(kernel, compile, this->width, whenToSpecialize(this->width));
  }
}

const abi::KernelInfo *Program::findKernel(std::string_view name) const {
  const auto found = std::ranges::find(info().kernels, name, &abi::KernelInfo::name);
  return found == info().kernels.end() ? nullptr : &*found;
}

jit::Emission Program::emit(const abi::KernelInfo &kernel, jit::Variant variant, std::string_view stage,
                            std::string_view cpu) const {
  variant.width = width;
  return compiler.emit(kernel, variant, stage, cpu);
}

Clock::duration timeSpentCompiling() { return compileTime; }

} // namespace weft::runtime
