#include "weft/Kernel.h"

#include "runtime/Kernel.h"
#include "runtime/api/Types.h"
#include "runtime/check/CheckedLaunch.h"

#include <algorithm>

namespace weft {
namespace {

using Kind = abi::Parameter::Kind;

[[noreturn]] void refuseArgument(const runtime::Kernel &kernel, unsigned index, const std::string &why) {
  api::refuse("parameter " + kernel.describeParameter(index) + " of kernel '" + kernel.info.name + "' " + why);
}

Kind kindOf(const runtime::Kernel &kernel, unsigned index) {
  if (index >= kernel.info.parameters.size())
    api::refuse("kernel '" + kernel.info.name + "' has no parameter " + std::to_string(index));
  return kernel.info.parameters[index].kind;
}

/// `given` is Kind::Global for any pointer to global or constant memory.
void checkKind(const runtime::Kernel &kernel, unsigned index, Kind given) {
  static constexpr std::array nouns{"a value", "a buffer", "a buffer", "local memory", "an image", "a sampler"};
  const Kind wanted = kindOf(kernel, index);
  if (wanted != given && !(wanted == Kind::Constant && given == Kind::Global))
    refuseArgument(kernel, index, std::string("takes ") + nouns[int(wanted)] + ", not " + nouns[int(given)]);
}

void checkType(const runtime::Kernel &kernel, unsigned index, const Type &wanted, const Type &given) {
  // Producers use bytes for memory whose type they have lost, and the host has no type for halves.
  const bool saysNothing = wanted.bits <= 8 || given.bits == 0 || (wanted.bits == 16 && given.bits == 16);
  if (!saysNothing && (wanted.kind != given.kind || wanted.bits != given.bits))
    refuseArgument(kernel, index, "takes " + wanted.name() + ", not " + given.name());
}

} // namespace

std::vector<std::string_view> stageNames() { return jit::stageNames(); }

Kernel::Kernel(const runtime::Kernel &kernel, std::shared_ptr<const Signature> description)
    : kernel(std::make_unique<runtime::Kernel>(kernel)), description(std::move(description)) {}

Kernel::Kernel(const Kernel &other) : Kernel(*other.kernel, other.description) {}

Kernel &Kernel::operator=(const Kernel &other) {
  Kernel copy(other);
  kernel.swap(copy.kernel);
  description.swap(copy.description);
  return *this;
}

Kernel::~Kernel() = default;

void Kernel::checkArgumentCount(size_t count) const {
  if (count != signature().parameters.size())
    api::refuse("kernel '" + signature().name + "' takes " + std::to_string(signature().parameters.size()) +
                " arguments, not " + std::to_string(count));
}

void Kernel::bind(unsigned index, const Buffer &buffer) {
  checkKind(*kernel, index, Kind::Global);
  kernel->arguments.setMemory(index, *buffer.memory);
}

void Kernel::bind(unsigned index, LocalMemory memory) {
  checkKind(*kernel, index, Kind::Local);
  kernel->arguments.setLocalBytes(index, memory.bytes);
}

void Kernel::bind(unsigned index, const Image &image) {
  checkKind(*kernel, index, Kind::Image);
  kernel->arguments.setImage(index, image.image);
}

void Kernel::bind(unsigned index, Sampler sampler) {
  checkKind(*kernel, index, Kind::Sampler);
  if (sampler.addressing >= Sampler::Addressing::Repeat && !sampler.normalizedCoordinates)
    refuseArgument(*kernel, index, "cannot repeat the image without normalized coordinates");
  kernel->arguments.setSampler(index,
                               {sampler.normalizedCoordinates, static_cast<abi::AddressingMode>(sampler.addressing),
                                static_cast<abi::FilterMode>(sampler.filter)});
}

void Kernel::bindAddress(unsigned index, const void *address) {
  checkKind(*kernel, index, Kind::Global);
  kernel->arguments.setAddress(index, address);
}

void Kernel::bindElements(unsigned index, std::span<const std::byte> bytes, Type element, bool outlivesCall) {
  if (kindOf(*kernel, index) == Kind::Value) return bindValue(index, bytes, element);
  checkKind(*kernel, index, Kind::Global);
  checkType(*kernel, index, signature().parameters[index].type, element);
  if (!outlivesCall) refuseArgument(*kernel, index, "would point into a temporary");
  kernel->arguments.setMemory(index, runtime::Memory::borrow(const_cast<std::byte *>(bytes.data()), bytes.size()));
}

void Kernel::bindValue(unsigned index, std::span<const std::byte> bytes, Type element) {
  checkKind(*kernel, index, Kind::Value);
  const Parameter &parameter = signature().parameters[index];
  checkType(*kernel, index, parameter.type, element);
  if (bytes.size() == parameter.size) return kernel->arguments.setValue(index, bytes.data());

  std::array<std::byte, 4 * sizeof(uint64_t)> padded{};
  if (parameter.type.components != 3 || bytes.size() != parameter.size / 4 * 3 || parameter.size > padded.size())
    refuseArgument(*kernel, index,
                   "takes " + std::to_string(parameter.size) + " bytes, not " + std::to_string(bytes.size()));
  std::ranges::copy(bytes, padded.begin());
  kernel->arguments.setValue(index, padded.data());
}

std::vector<Finding> Kernel::check(const Range &range) const {
  return runtime::check::runChecked(*kernel, api::rangeOfLaunch(*kernel, range));
}

Listing Kernel::emit(std::string_view stage, const Range &range, std::string_view cpu) const {
  const jit::Variant variant = kernel->hotVariant(api::convert(range), range.global.dimensions != 0);
  jit::Emission emission = kernel->program->emit(kernel->info, variant, stage, cpu);
  Listing listing{.text = std::move(emission.text)};
  for (jit::Remark &remark : emission.remarks)
    listing.remarks.push_back({remark.region, remark.line, std::move(remark.text)});
  return listing;
}

} // namespace weft
