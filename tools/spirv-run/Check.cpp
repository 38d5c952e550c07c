#include "Module.h"
#include "Run.h"
#include "Terminal.h"
#include "Text.h"
#include "Verbs.h"
#include "devices/Device.h"
#include "devices/WeftInstance.h"

namespace spirv_run {
namespace {

Json toJson(const weft::Finding &finding) {
  constexpr std::array kinds = {"out-of-bounds", "invalid-address",    "write-to-constant", "misaligned",
                                "data-race",     "uninitialized-read", "divergent-barrier"};
  Json actions = Json::array();
  for (const auto &[workItem, file, line] : finding.actions)
    actions.push_back({{"work_item", spirv_run::toJson(workItem)},
                       {"file", line ? Json(file) : Json()},
                       {"line", line ? Json(line) : Json()}});
  Json json{{"kind", kinds[static_cast<size_t>(finding.kind)]}, {"count", finding.count}, {"actions", actions}};
  if (finding.kind != weft::Finding::Kind::DivergentBarrier)
    json.update({{"object", finding.object},
                 {"object_bytes", finding.objectBytes},
                 {"offset", finding.offset},
                 {"bytes", finding.bytes}});
  json["message"] = finding.message;
  return json;
}

void show(const weft::Finding &finding) {
  const std::string_view message = finding.message;
  const size_t end = message.find('\n');
  std::fputs((styled(message.substr(0, end), Style::Bad, stderr) + printable(message.substr(end))).c_str(), stderr);
}

} // namespace

Status check(const Command &command) {
  if (findDevice(command).id) refuse("check runs only on Weft's own device");
  const Invocation invocation(withSourceLines(command));
  std::vector<weft::Finding> findings;
  const Results results(invocation, *instantiateWithChecks(invocation, findings));

  Json list = Json::array();
  for (const weft::Finding &finding : findings) {
    show(finding);
    list.push_back(toJson(finding));
  }
  return conclude(invocation, results, {{"findings", std::move(list)}}, findings.empty(),
                  (findings.empty() ? "no findings" : counted(findings.size(), "finding")) + '\n');
}

} // namespace spirv_run
