#include "builtins/Stem.h"

#include <algorithm>
#include <array>

namespace weft::builtins {
namespace {

constexpr std::string_view prefix = "__spirv_";
constexpr std::array groupPrefixes = {"BuiltIn", "ControlBarrier", "MemoryBarrier", "Group", "Subgroup", "Generic"};
constexpr std::array roundingSuffixes = {"_rte", "_rtz", "_rtp", "_rtn"};

bool removeSuffix(std::string_view &text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

} // namespace

std::optional<Stem> parseStem(std::string_view functionName) {
  if (!functionName.starts_with(prefix)) return std::nullopt;
  functionName.remove_prefix(prefix.size());
  Stem stem{.name = functionName.substr(0, functionName.find('.'))};
  const auto isPrefix = [&](std::string_view start) { return stem.name.starts_with(start); };
  if (std::ranges::any_of(groupPrefixes, isPrefix) && !isPrefix("SubgroupImageBlock")) return std::nullopt;
  if (isPrefix("ocl_")) return stem; // The `_sat` of `ocl_s_add_sat` is part of its name.

  for (unsigned mode = 0; mode < roundingSuffixes.size(); ++mode)
    if (removeSuffix(stem.name, roundingSuffixes[mode])) stem.rounding = static_cast<Rounding>(mode);
  stem.saturates = removeSuffix(stem.name, "_sat");
  return stem;
}

} // namespace weft::builtins
