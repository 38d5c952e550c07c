#include "opencl/Program.h"

#include "weft/Error.h"

#include <algorithm>
#include <cstring>

namespace weft::opencl {
namespace {

void carryOut(ProgramInput input, Program::Build &result) {
  if (input.form == ProgramInput::Form::Executable) {
    result.executable = std::make_shared<runtime::Program>(std::move(input));
    result.log = result.executable->translation().log();
    result.binary = {result.executable, &result.executable->translation().input()};
    return;
  }
  // The modules of a library have been checked as objects.
  if (input.form == ProgramInput::Form::Object) result.log = jit::checkModule(input.modules.front()).log;
  result.binary = std::make_shared<const ProgramInput>(std::move(input));
}

} // namespace

Program::Program(Context &context, Origin origin, ProgramInput input)
    : context(context.share()), origin(origin), input(std::move(input)) {
  if (origin == Origin::Binary) built.binary = std::make_shared<const ProgramInput>(this->input);
}

Program::Build Program::lastBuild() const {
  const std::lock_guard lock(mutex);
  return built;
}

std::shared_ptr<runtime::Program> Program::executable() {
  const std::lock_guard lock(mutex);
  if (origin == Origin::Binary && input.form == ProgramInput::Form::Executable && built.status == CL_BUILD_NONE) {
    carryOut(input, built);
    built.status = CL_BUILD_SUCCESS;
  }
  require(built.executable != nullptr, CL_INVALID_PROGRAM_EXECUTABLE, "the program has not been built");
  return built.executable;
}

ProgramInput Program::beginBuild() {
  const std::lock_guard lock(mutex);
  require(kernelCount == 0, CL_INVALID_OPERATION, "the program has kernel objects");
  require(built.status != CL_BUILD_IN_PROGRESS, CL_INVALID_OPERATION, "the program is being built");
  ProgramInput next{input.modules};
  if (origin == Origin::Il) next.modules.front().specializationValues = specializationValues;
  built = {.status = CL_BUILD_IN_PROGRESS};
  return next;
}

Program::Build Program::build(ProgramInput::Form form, const std::string &options, const FileContents &headers) {
  Build result{.status = CL_BUILD_ERROR, .options = options};
  ProgramInput next = beginBuild();
  try {
    next.form = form;
    if (origin == Origin::Source) {
      next.modules.front().options = options;
      next.modules.front().headers = headers;
    }
    carryOut(std::move(next), result);
    result.status = CL_BUILD_SUCCESS;
  } catch (const Error &error) {
    result.log = error.what();
    result.hasBadOptions = error.kind() == Error::Kind::InvalidArgument;
  } catch (const std::bad_alloc &) {
    result.log = "out of memory";
  }
  const std::lock_guard lock(mutex);
  return built = result;
}

void Program::specialize(uint32_t id, std::span<const std::byte> value) {
  const std::lock_guard lock(mutex);
  if (!specializationConstants) {
    ModuleInput module = input.modules.front();
    specializationConstants = jit::checkModule(module).specializationConstants;
  }
  const auto constant = std::ranges::find(*specializationConstants, id, &abi::SpecializationConstant::id);
  require(constant != specializationConstants->end(), CL_INVALID_SPEC_ID, "the module has no such constant");
  uint64_t bits = 0;
  require(value.size() == (constant->type.bits + 7) / 8 && value.size() <= sizeof bits, CL_INVALID_VALUE,
          "the size is not that of the constant");
  std::memcpy(&bits, value.data(), value.size());
  specializationValues[id] = bits;
}

} // namespace weft::opencl
