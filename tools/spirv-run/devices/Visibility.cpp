#include "devices/Visibility.h"

#include "Files.h"
#include "Text.h"
#include "devices/OpenCl.h"
#include "weft/Types.h"

#include <dlfcn.h>

namespace spirv_run {
namespace {

namespace fs = std::filesystem;

constexpr const char *systemFolder = "/etc/OpenCL/vendors";

fs::path libraryPath() {
  Dl_info library{};
  dladdr(weft::version(), &library);
  const fs::path path = library.dli_fname; // Its last part is the name that stays the same in later releases.
  return fs::weakly_canonical(path.parent_path()) / path.filename();
}

/// The files in which the loader looks for the names of drivers.
std::vector<fs::path> icdFiles(const fs::path &place) {
  if (place.extension() == ".icd") return {fs::exists(place) ? place : systemFolder / place};
  std::vector<fs::path> files;
  std::error_code absent;
  for (const fs::directory_entry &entry : fs::directory_iterator(place, absent))
    if (entry.path().extension() == ".icd") files.push_back(entry);
  return files;
}

std::optional<std::string> findFault(const fs::path &file) {
  std::error_code unreadable;
  if (!fs::is_regular_file(file, unreadable)) return std::nullopt;
  const std::string library(split(readFile(file), '\n').front());
  if (!library.contains("libweft")) return std::nullopt;
  if (dlopen(library.c_str(), RTLD_LAZY)) return file.string() + " names it, but it offers no device; try WEFT_LOG=1";
  return file.string() + " names a library that does not load: " + dlerror();
}

} // namespace

std::string explainInvisibility() {
  if (!opencl::hasLoader()) return "there is no OpenCL loader, libOpenCL.so.1. Debian's is in ocl-icd-libopencl1.";

  const char *setting = std::getenv("OCL_ICD_VENDORS");
  const bool isSet = setting && *setting;
  std::string why = isSet ? "OCL_ICD_VENDORS is " + inQuotes(setting) + ", and no .icd file there names it"
                          : std::string("no .icd file in ") + systemFolder + " names it";
  for (const fs::path &file : icdFiles(isSet ? setting : systemFolder)) why = findFault(file).value_or(why);

  const std::string library = shellWord(libraryPath());
  return why + ".\nFor this shell:  export OCL_ICD_VENDORS=" + library + "\nFor all users:   sudo mkdir -p " +
         systemFolder + " && echo " + library + " | sudo tee " + systemFolder + "/weft.icd" +
         (isSet ? " && unset OCL_ICD_VENDORS" : "");
}

} // namespace spirv_run
