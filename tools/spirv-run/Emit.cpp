#include "Json.h"
#include "Module.h"
#include "Text.h"
#include "Verbs.h"

#include <algorithm>

namespace spirv_run {

Status emit(const Command &command) {
  const std::vector<std::string_view> stages = weft::stageNames();
  if (!std::ranges::contains(stages, command.stage))
    refuse("there is no stage " + inQuotes(command.stage) + ", only " + join(stages, ", "));

  const weft::Program program = loadProgram(command);
  std::vector<std::string> texts;
  Json kernels = Json::array();
  for (const weft::Kernel &kernel : chosenKernels(program, command)) {
    const weft::Listing listing = kernel.emit(command.stage, command.range, command.cpu);
    kernels.push_back(
        {{"name", kernel.signature().name}, {"text", listing.text}, {"remarks", toJson(listing.remarks)}});
    // The first stages show the whole module, whichever kernel is asked for.
    if (texts.empty() || texts.back() != listing.text) texts.push_back(listing.text);
  }
  if (texts.empty()) refuse("the program has no kernels");

  OutputFiles files;
  const bool hasFile = !command.listingPath.empty();
  if (hasFile) files.add(command.listingPath, join(texts, "\n"));
  report(command, hasFile ? "" : printable(join(texts, "\n")), {{"stage", command.stage}, {"kernels", kernels}}, files);
  return Status::Success;
}

} // namespace spirv_run
