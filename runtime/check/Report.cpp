#include "runtime/check/Report.h"

#include "runtime/check/Wording.h"

#include <algorithm>

namespace weft::runtime::check {

abi::Size3 sizeOfGroup(const abi::Launch &launch, uint64_t group) {
  abi::Size3 size = coordinatesOf(group, launch.groupCount);
  for (unsigned dimension = 0; dimension < 3; ++dimension)
    size[dimension] = std::min(launch.localSize[dimension],
                               launch.globalSize[dimension] - size[dimension] * launch.localSize[dimension]);
  return size;
}

Report::Report(const abi::CheckTable &table, const abi::KernelInfo &kernel, const abi::Launch &launch)
    : table(table), kernel(kernel), launch(launch) {}

void Report::add(const Incident &incident) {
  if (places.empty()) {
    std::map<std::pair<std::string_view, unsigned>, uint32_t> firstSites;
    for (const abi::CheckSite &site : table.sites) {
      const bool hasLine = !site.lines.empty();
      const std::pair place(hasLine ? site.lines[0].file : std::string_view(), hasLine ? site.lines[0].line : 0);
      places.push_back(firstSites.try_emplace(place, places.size()).first->second);
    }
  }
  const uint32_t own = places[*incident.actor.site];
  Key key(incident.kind, incident.object.variable, own, table.sites[*incident.actor.site].writes());
  if (incident.kind == Finding::Kind::DataRace)
    std::tie(std::get<2>(key), std::get<3>(key)) = std::minmax(own, places[*incident.other->site]);
  const auto [found, isNew] = indices.try_emplace(key, entries.size());
  if (isNew) entries.push_back({incident});
  ++entries[found->second].count;
}

/// Where a barrier is missing, the read comes before the write that it was meant to see.
bool Report::isExplainedByRace(const Incident &incident) const {
  return incident.kind == Finding::Kind::UninitializedRead && std::ranges::any_of(indices, [&](const auto &entry) {
           const auto [kind, variable, first, second] = entry.first;
           const uint32_t place = places[*incident.actor.site];
           return kind == Finding::Kind::DataRace && variable == incident.object.variable &&
                  (place == first || place == second);
         });
}

std::vector<Finding> Report::findings() const {
  std::vector<Finding> findings;
  for (const auto &[first, count] : entries)
    if (!isExplainedByRace(first)) findings.push_back(describe(first, count, table, kernel, launch));
  return findings;
}

} // namespace weft::runtime::check
