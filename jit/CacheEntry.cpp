#include "jit/CacheEntry.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/BLAKE3.h>
#include <llvm/Support/DataExtractor.h>
#include <llvm/Support/HashBuilder.h>
#include <llvm/Support/LEB128.h>

#include <dlfcn.h>
#include <sys/stat.h>

using namespace llvm;

namespace weft::jit {
namespace {

using Hash = HashBuilder<TruncatedBLAKE3<16>, endianness::native>;

/// Tells this build from others by the file that it was loaded from, as that was at the time.
const struct stat library = [] {
  struct stat status{};
  if (Dl_info self; dladdr(reinterpret_cast<void *>(&cacheKey), &self)) stat(self.dli_fname, &status);
  return status;
}();

} // namespace

std::string hashProgram(const ProgramInput &input) {
  Hash hash;
  hash.add(library.st_size, library.st_mtim.tv_sec, library.st_mtim.tv_nsec, StringRef(Target::host().name),
           StringRef(Target::host().features));
  return toHex(hash.add(StringRef(toBinary(input))).final());
}

std::string cacheKey(const std::string &programHash, const std::string &kernel, const Variant &variant) {
  // This fails to compile when Variant gains a member.
  const auto &[width, hot, smallRange, uniformGroups, disjointBuffers, globalSize, globalOffset, localSize, values] =
      variant;
  Hash hash;
  hash.add(StringRef(programHash), StringRef(kernel), width, hot, smallRange, uniformGroups, disjointBuffers);
  for (const auto &size : {globalSize, globalOffset, localSize})
    hash.add(size ? ArrayRef<uint64_t>(*size) : ArrayRef<uint64_t>());
  return toHex(hash.addRange(values).final(), true);
}

std::string toCacheEntry(const Compiled &compiled) {
  const auto &[seesGroups, mayWait, steering, written, makesPointers] = compiled.traits;
  std::string entry;
  raw_string_ostream stream(entry);
  for (const uint64_t number : {compiled.scratch.fixedBytes, compiled.scratch.bytesPerItem, uint64_t(seesGroups),
                                uint64_t(mayWait), uint64_t(makesPointers)})
    encodeULEB128(number, stream);
  for (const std::vector<unsigned> *list : {&steering, &written}) {
    encodeULEB128(list->size(), stream);
    for (const unsigned index : *list) encodeULEB128(index, stream);
  }
  return entry + compiled.output;
}

std::optional<Compiled> fromCacheEntry(std::string_view entry) {
  const DataExtractor data(StringRef(entry), true, 8);
  DataExtractor::Cursor cursor(0);
  Compiled compiled;
  auto &[seesGroups, mayWait, steering, written, makesPointers] = compiled.traits;
  compiled.scratch = {data.getULEB128(cursor), data.getULEB128(cursor)};
  for (bool *flag : {&seesGroups, &mayWait, &makesPointers}) *flag = data.getULEB128(cursor) != 0;
  for (std::vector<unsigned> *list : {&steering, &written})
    for (uint64_t count = data.getULEB128(cursor); cursor && count > 0; --count)
      list->push_back(data.getULEB128(cursor));
  compiled.output = entry.substr(cursor.tell());
  return errorToBool(cursor.takeError()) ? std::nullopt : std::optional(std::move(compiled));
}

} // namespace weft::jit
