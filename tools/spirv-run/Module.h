#pragma once

#include "CommandLine.h"
#include "weft/Program.h"

namespace spirv_run {

/// The command's module, and those that it links with.
std::vector<std::string> modulePaths(const Command &command);

/// The same command, but with its OpenCL C built so that the compiler knows source lines. That doesn't change the code.
Command withSourceLines(Command command);

/// The values of `--spec`, by id.
std::map<uint32_t, weft::Constant> parseConstants(const Command &command, const weft::ProgramInfo &info);

/// The command's modules, linked and with its specialization constants.
weft::Program loadProgram(const Command &command);

/// The kernel that the command names, or else all of them, with whatever arguments it gives.
std::vector<weft::Kernel> chosenKernels(const weft::Program &program, const Command &command);

/// The kernel that the command names, mangled or not, or else the only one.
weft::Kernel namedKernel(const weft::Program &program, const Command &command);

} // namespace spirv_run
