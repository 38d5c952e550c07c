#include "frontend/ClangArguments.h"

#include "abi/Extensions.h"
#include "frontend/SourceFiles.h"
#include "support/BuildOptions.h"

#include <algorithm>

namespace weft::frontend {
namespace {

constexpr const char *always[] = {
    "-triple=spir64-unknown-unknown",
    "-xcl",
    "-cl-std=CL1.2",
    "-cl-kernel-arg-info",
    "-D__OPENCL_VERSION__=300",
    "-D__IMAGE_SUPPORT__=1",
    // A builtin is declared when it is first named, from a table in clang. Only a small header is parsed.
    "-finclude-default-header",
    "-fdeclare-opencl-builtins",
    "-nostdsysteminc",
    "-nobuiltininc",
    "-fno-builtin",
    // No pass runs, but without this clang leaves out the bodies of `inline` functions.
    "-O2",
    "-relaxed-aliasing",
    "-disable-lifetime-markers",
    "-disable-pragma-debug-crash",
    "-ferror-limit",
    "20",
};

/// Programs in the field were written for compilers that only warn of these.
constexpr const char *leniencies[] = {
    "-Wno-error=implicit-int",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=int-conversion",
};

std::string extensionArgument() {
  std::string argument = "-cl-ext=-all";
  for (const abi::Versioned &extension : abi::kernelExtensions) argument.append(",+").append(extension.name);
  for (const abi::Versioned &feature : abi::openClCFeatures) argument.append(",+").append(feature.name);
  return argument;
}

} // namespace

std::vector<std::string> clangArguments(std::string_view options) {
  const std::vector<std::string> requested = parseCompilerOptions(options);
  std::vector<std::string> arguments(std::begin(always), std::end(always));
  arguments.insert(arguments.end(), {extensionArgument(), "-internal-isystem", systemFolder, "-I", headerFolder});
  if (!std::ranges::contains(requested, "-Werror"))
    arguments.insert(arguments.end(), std::begin(leniencies), std::end(leniencies));
  arguments.insert(arguments.end(), requested.begin(), requested.end());
  return arguments;
}

} // namespace weft::frontend
