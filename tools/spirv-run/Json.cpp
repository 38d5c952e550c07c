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

Json toJson(const std::string &name, const Array &array) {
  Json values = Json::array();
  for (size_t index = 0; index < array.size(); ++index) values.push_back(toJson(array.type.element, array[index]));
  return {
      {"name", name}, {"type", array.type.element.name()}, {"shape", array.type.shape}, {"values", std::move(values)}};
}

Json toJson(const std::string &name, const Comparison &comparison) {
  const auto describe = [type = comparison.type.element](const Difference &difference) -> Json {
    return {{"index", difference.index},
            {"actual", toJson(type, difference.actual)},
            {"expected", toJson(type, difference.expected)}};
  };
  Json first = Json::array();
  for (const Difference &difference : comparison.first) first.push_back(describe(difference));
  return {{"name", name},
          {"elements", comparison.type.count()},
          {"mismatches", comparison.mismatches},
          {"first", first},
          {"worst", comparison.mismatches ? describe(comparison.worst) : Json()}};
}

std::string dump(const Json &json, int indent) { return json.dump(indent, ' ', true, Json::error_handler_t::replace); }

void report(const Command &command, std::string_view text, const Json &json, OutputFiles &files) {
  if (!command.jsonPath.empty()) files.add(command.jsonPath, dump(json, 2) + '\n');
  if (command.jsonPath != "-") print(text);
  files.commit();
}

} // namespace spirv_run
