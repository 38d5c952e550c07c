#include "Json.h"
#include "Terminal.h"
#include "Text.h"
#include "Verbs.h"
#include "devices/Device.h"
#include "devices/Visibility.h"

#include <algorithm>

namespace spirv_run {

Status devices(const Command &command) {
  const std::vector<Device> all = allDevices();
  Table table(1);
  for (const char *heading : {"name", "device", "threads", "SPIR-V", "driver"})
    table[0].push_back({heading, Style::Bold});
  Json list = Json::array();
  for (const Device &device : all) {
    table.push_back({{device.name},
                     {device.description},
                     {std::to_string(device.threads)},
                     {device.takesSpirv ? "yes" : "no"},
                     {device.driver}});
    list.push_back({{"name", device.name},
                    {"description", device.description},
                    {"driver", device.driver},
                    {"threads", device.threads},
                    {"cpu", device.isCpu},
                    {"spirv", device.takesSpirv}});
  }

  std::string text = format(table);
  const bool isVisible = std::ranges::contains(all, weftThroughOpenCl, &Device::name);
  Json json{{"devices", list}, {"visible_to_opencl", isVisible}};
  if (!isVisible) {
    const std::string why = explainInvisibility();
    text += "\nOpenCL programs don't see Weft: " + printable(why) + '\n';
    json["reason"] = why;
  }
  OutputFiles files;
  report(command, text, json, files);
  return Status::Success;
}

} // namespace spirv_run
