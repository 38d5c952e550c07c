// Images and samplers.

#include "ir/functions/Call.h"

using namespace llvm;

namespace weft::ir {
namespace {

const TargetExtType &imageType(const Call &call) {
  const auto *type = dyn_cast<TargetExtType>(call[0]->getType());
  call.require(type && type->getName() == "spirv.Image");
  return *type;
}

/// The argument is a sum of `CLK_*` constants.
Value *constantSampler(Call &call) {
  const auto field = [&](unsigned shift, unsigned mask) {
    return call.CreateAnd(call.CreateLShr(call.word(0), shift), mask);
  };
  return call.builtin("ConstantSampler", call.type, {field(1, 7), field(0, 1), field(5, 1)});
}

/// (image, [sampler], coordinate)
Value *read(Call &call) {
  if (call.arguments.size() == 2) return call.builtin("ImageRead", call.type, call.arguments);
  constexpr uint32_t levelOfDetail = 0x2;
  Value *sampled = call.builtin("SampledImage", sampledImageType(imageType(call)), {call[0], call[1]});
  return call.builtin("ImageSampleExplicitLod", call.type,
                      {sampled, call[2], call.getInt32(levelOfDetail), ConstantFP::getZero(call.getFloatTy())});
}

Value *sizeAlong(Call &call, unsigned dimension) {
  call.require(dimension < 3 && (call.type->isIntegerTy(32) || call.type->isIntegerTy(64)));
  Value *sizes = call.builtin("ImageQuerySize", FixedVectorType::get(call.getInt32Ty(), 3), call[0]);
  return call.CreateZExt(call.CreateExtractElement(sizes, dimension), call.type);
}

/// The number of layers follows the last dimension. SPIR-V's Dim is 0 for a line, and 1 for a plane.
Value *layerCount(Call &call) { return sizeAlong(call, imageType(call).getIntParameter(0) + 1); }

/// SPIR-V numbers from 0 what OpenCL C numbers from `First`.
template <uint32_t First> Value *enumerator(Call &call) {
  return call.CreateAdd(call.builtin(call.stem(), call.getInt32Ty(), call[0]), call.getInt32(First));
}

constexpr Rule rules[] = {
    {"__translate_sampler_initializer", constantSampler},
    {"read_image*", read},
    {"write_image*", direct, {"ImageWrite"}},
    {"get_image_width", [](Call &call) { return sizeAlong(call, 0); }},
    {"get_image_height", [](Call &call) { return sizeAlong(call, 1); }},
    {"get_image_depth", [](Call &call) { return sizeAlong(call, 2); }},
    {"get_image_array_size", layerCount},
    {"get_image_dim", direct, {"ImageQuerySize"}},
    {"get_image_channel_order", enumerator<0x10B0>, {"ImageQueryOrder"}},
    {"get_image_channel_data_type", enumerator<0x10D0>, {"ImageQueryFormat"}},
};

} // namespace

std::span<const Rule> imageRules() { return rules; }

} // namespace weft::ir
