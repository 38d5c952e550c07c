#include "support/ProgramInput.h"

#include "weft/Error.h"

namespace weft {
namespace {

constexpr std::string_view magic = "WEFTPROG";
constexpr uint64_t formatVersion = 1;
constexpr size_t numberBytes = 8;

/// 64-bit FNV-1a.
uint64_t checksum(std::string_view bytes) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char byte : bytes) hash = (hash ^ byte) * 0x100000001b3;
  return hash;
}

struct Writer {
  std::string bytes{magic};

  void write(uint64_t number) {
    for (size_t index = 0; index < numberBytes; ++index) bytes += static_cast<char>(number >> (8 * index));
  }

  void write(const std::string &text) {
    write(text.size());
    bytes += text;
  }

  template <class Key, class Value> void write(const std::map<Key, Value> &map) {
    write(map.size());
    for (const auto &[key, value] : map) {
      write(key);
      write(value);
    }
  }

  void write(const ModuleInput &module) {
    write(static_cast<uint64_t>(module.language));
    for (const std::string *text : {&module.contents, &module.path, &module.options}) write(*text);
    write(module.headers);
    const IncludedFiles included = module.included.value_or(IncludedFiles());
    write(included.workingDirectory);
    write(included.contents);
    write(module.specializationValues);
  }
};

/// Past the end, it reads zeros and remembers that it has failed.
struct Reader {
  std::string_view rest;
  bool failed = false;

  std::string_view take(uint64_t size) {
    failed |= size > rest.size();
    const std::string_view taken = rest.substr(0, size);
    rest.remove_prefix(taken.size());
    return taken;
  }

  uint64_t number() {
    uint64_t value = 0;
    for (unsigned shift = 0; const unsigned char byte : take(numberBytes)) {
      value |= uint64_t(byte) << shift;
      shift += 8;
    }
    return value;
  }

  template <class Enumeration> Enumeration enumerator(Enumeration last) {
    const uint64_t value = number();
    failed |= value > static_cast<uint64_t>(last);
    return failed ? last : static_cast<Enumeration>(value);
  }

  std::string text() { return std::string(take(number())); }

  void repeat(auto readOne) {
    for (uint64_t count = number(); count > 0 && !failed; --count) readOne();
  }

  FileContents files() {
    FileContents contents;
    repeat([&] { contents.insert({text(), text()}); });
    return contents;
  }

  ModuleInput module() {
    ModuleInput result{
        enumerator(ModuleInput::Language::OpenClC), text(), text(), text(), files(), IncludedFiles{text(), files()}};
    repeat([&] { result.specializationValues.insert({static_cast<uint32_t>(number()), number()}); });
    return result;
  }
};

} // namespace

void checkModuleSize(std::string_view contents) {
  constexpr size_t mostMebibytes = 256;
  if (contents.size() > mostMebibytes << 20)
    throw Error(Error::Kind::Unsupported, "the module is larger than " + std::to_string(mostMebibytes) + " MiB");
}

std::string toBinary(const ProgramInput &input) {
  Writer writer;
  writer.write(formatVersion);
  writer.write(static_cast<uint64_t>(input.form));
  writer.write(input.modules.size());
  for (const ModuleInput &module : input.modules) writer.write(module);
  writer.write(checksum(writer.bytes));
  return std::move(writer.bytes);
}

std::optional<ProgramInput> fromBinary(std::string_view binary) {
  Reader reader{binary};
  if (reader.take(magic.size()) != magic || reader.number() != formatVersion) return std::nullopt;
  ProgramInput input{.form = reader.enumerator(ProgramInput::Form::Executable)};
  reader.repeat([&] { input.modules.push_back(reader.module()); });
  const uint64_t expected = checksum(binary.substr(0, binary.size() - reader.rest.size()));
  if (reader.number() != expected || reader.failed || input.modules.empty()) return std::nullopt;
  return input;
}

} // namespace weft
