#pragma once

#include "opencl/Context.h"
#include "runtime/Program.h"

namespace weft::opencl {

struct Program : Object<Program, cl_program, CL_INVALID_PROGRAM> {
  /// What the last clBuildProgram came to.
  struct Build {
    cl_build_status status = CL_BUILD_NONE;
    std::string options;
    std::string log;
    std::shared_ptr<runtime::Program> executable;
  };

  Program(Context &context, std::string module) : context(context.share()), module(std::move(module)) {}

  Build lastBuild() const;

  /// Throws unless the last build succeeded.
  std::shared_ptr<runtime::Program> executable() const;

  /// The options are only kept: a module was made with those that matter.
  Build build(std::string options);

  const Reference<Context> context;
  const std::string module;
  std::atomic<unsigned> kernelCount = 0; ///< The kernel objects that there are; while any are, it cannot be rebuilt.

private:
  mutable std::mutex mutex;
  Build built;
};

} // namespace weft::opencl
