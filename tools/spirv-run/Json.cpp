#include "Json.h"

#include <cmath>

namespace spirv_run {

Json toJson(ElementType type, Number value) {
  if (type.kind == ElementType::Kind::Signed) return static_cast<int64_t>(value);
  if (type.kind == ElementType::Kind::Unsigned) return static_cast<uint64_t>(value);
  if (!std::isfinite(value)) return type.format(value);
  return static_cast<double>(value);
}

Json toJson(const weft::Size &size) {
  if (size.dimensions == 0) return nullptr;
  return std::vector(size.values.begin(), size.values.begin() + size.dimensions);
}

Json toJson(const std::vector<weft::Remark> &remarks) {
  Json list = Json::array();
  for (const weft::Remark &remark : remarks)
    list.push_back(
        {{"region", remark.region}, {"line", remark.line ? Json(remark.line) : Json()}, {"text", remark.text}});
  return list;
}

void report(const Command &command, std::string_view text, const Json &json, OutputFiles &files) {
  if (!command.jsonPath.empty())
    files.add(command.jsonPath, json.dump(2, ' ', true, Json::error_handler_t::replace) + '\n');
  if (command.jsonPath != "-") print(text);
  files.commit();
}

} // namespace spirv_run
