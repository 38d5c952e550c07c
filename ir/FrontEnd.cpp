#include "ir/FrontEnd.h"

#include "ir/KernelIr.h"
#include "weft/Error.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Module.h>

namespace weft::ir {

void link(Translation &translation, FrontEnd &first, FrontEnd *second) {
  std::vector<std::pair<FrontEnd *, std::vector<Kernel>>> parts{{&first, {}}};
  if (second) {
    parts.push_back({second, {}});
    first.other = second;
    second->other = &first;
  }
  for (auto &[frontEnd, kernels] : parts) kernels = frontEnd->declareKernels();
  while (llvm::any_of(parts, [](const auto &part) { return part.first->definePending(); })) continue;

  std::vector<Kernel> all;
  for (auto &[frontEnd, kernels] : parts) {
    frontEnd->finish(kernels);
    std::ranges::move(kernels, std::back_inserter(all));
  }
  if (const std::optional<BadCall> bad = findBadCall(*translation.module)) {
    for (const FrontEnd *frontEnd : llvm::make_first_range(parts)) frontEnd->refuse(*bad);
    throw Error(Error::Kind::Unsupported, bad->reason);
  }
  llvm::StringSet<> names;
  for (const Kernel &kernel : all)
    if (!names.insert(kernel.info.name).second)
      throw Error(Error::Kind::InvalidModule, "the kernel '" + kernel.info.name + "' is defined more than once");
  publishKernels(*translation.module, all);
  verify(*translation.module);

  for (Kernel &kernel : all) {
    translation.info.kernels.push_back(std::move(kernel.info));
    translation.declarations.push_back(std::move(kernel.declaration));
  }
}

} // namespace weft::ir
