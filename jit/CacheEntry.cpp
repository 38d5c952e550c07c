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

/// The layout of an entry's head, for reading and for writing. `visitLength` sees each list before its elements.
void forEachNumber(auto &compiled, auto visit, auto visitLength) {
  auto &[seesGroups, mayWait, steering, written, makesPointers, members, gridBounds, fastestDimension] =
      compiled.traits;
  const auto visitAll = [&](auto &...numbers) { (visit(numbers), ...); };
  visitAll(compiled.scratch.fixedBytes, compiled.scratch.bytesPerItem, compiled.hasRival, seesGroups, mayWait,
           makesPointers, fastestDimension);
  for (auto *list : {&steering, &written}) {
    visitLength(*list);
    for (auto &index : *list) visit(index);
  }
  visitLength(members);
  for (auto &[parameter, offset, size, isPointer] : members) visitAll(parameter, offset, size, isPointer);
  visitLength(gridBounds);
  for (auto &[parameter, dimension] : gridBounds) visitAll(parameter, dimension);
}

} // namespace

std::string hashProgram(const ProgramInput &input) {
  Hash hash;
  hash.add(library.st_size, library.st_mtim.tv_sec, library.st_mtim.tv_nsec, StringRef(Target::host().name),
           StringRef(Target::host().features));
  return toHex(hash.add(StringRef(toBinary(input))).final());
}

std::string cacheKey(const std::string &programHash, const std::string &kernel, const Variant &variant) {
  // This fails to compile when Variant gains a member.
  const auto &[width, hot, checked, isRival, smallRange, uniformGroups, disjointBuffers, coversGridBounds, globalSize,
               globalOffset, localSize, values] = variant;
  Hash hash;
  hash.add(StringRef(programHash), StringRef(kernel), width, hot, checked, isRival, smallRange, uniformGroups,
           disjointBuffers, coversGridBounds);
  for (const auto &size : {globalSize, globalOffset, localSize})
    hash.add(size ? ArrayRef<uint64_t>(*size) : ArrayRef<uint64_t>());
  return toHex(hash.addRange(values).final(), true);
}

std::string toCacheEntry(const Compiled &compiled) {
  std::string entry;
  raw_string_ostream stream(entry);
  const auto write = [&](uint64_t number) { encodeULEB128(number, stream); };
  forEachNumber(compiled, write, [&](const auto &list) { write(list.size()); });
  return entry + compiled.output;
}

std::optional<Compiled> fromCacheEntry(std::string_view entry) {
  const DataExtractor data(StringRef(entry), true, 8);
  DataExtractor::Cursor cursor(0);
  Compiled compiled;
  forEachNumber(
      compiled, [&]<class Number>(Number &number) { number = static_cast<Number>(data.getULEB128(cursor)); },
      [&](auto &list) { list.resize(std::min<uint64_t>(data.getULEB128(cursor), entry.size())); });
  compiled.output = entry.substr(cursor.tell());
  return errorToBool(cursor.takeError()) ? std::nullopt : std::optional(std::move(compiled));
}

} // namespace weft::jit
