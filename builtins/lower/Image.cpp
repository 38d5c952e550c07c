// Images and samplers. There is one level of detail and one sample, so image operands are ignored.

#include "abi/Image.h"
#include "builtins/Call.h"
#include "builtins/OpaqueTypes.h"

using namespace llvm;

namespace weft::builtins {
namespace {

/// What the integer parameters of `spirv.Image` and `spirv.SampledImage` say.
struct Shape {
  unsigned dimensions;
  unsigned coordinates; ///< With an array's layer.
};

/// Empty for what OpenCL lacks: cubes, several samples, and arrays of volumes.
std::optional<Shape> shapeOf(const Value *image) {
  enum Parameter { Dim, Depth, Arrayed, Multisampled };
  enum Dim { Line, Plane, Volume, Buffer = 5 };
  const ArrayRef<unsigned> parameters = cast<TargetExtType>(image->getType())->int_params();
  if (parameters.size() <= Multisampled || parameters[Multisampled]) return std::nullopt;
  if (parameters[Dim] > Volume && parameters[Dim] != Buffer) return std::nullopt;
  const unsigned dimensions = parameters[Dim] == Buffer ? 1 : parameters[Dim] + 1;
  const unsigned coordinates = dimensions + (parameters[Arrayed] != 0);
  return coordinates <= 3 ? std::optional(Shape{dimensions, coordinates}) : std::nullopt;
}

/// The operand after the image is the coordinate.
bool isAddressable(const CallInst &call) {
  const std::optional<Shape> shape = shapeOf(call.getArgOperand(0));
  return shape && componentCount(call.getArgOperand(1)->getType()) >= shape->coordinates;
}

Value *field(Call &call, Value *descriptor, size_t offset, Type *type) {
  LoadInst *load = call.CreateLoad(type, call.CreateConstGEP1_64(call.getInt8Ty(), descriptor, offset));
  load->setMetadata(LLVMContext::MD_invariant_load, MDNode::get(call.getContext(), {}));
  return load;
}

Value *sizeOf(Call &call, Value *descriptor, unsigned dimension) {
  return field(call, descriptor, offsetof(abi::Image, size) + dimension * sizeof(int32_t), call.getInt32Ty());
}

/// Floats and halves become float, and integers 32 bits wide.
Type *channelType(Call &call, const Type *type) {
  return type->isFPOrFPVectorTy() ? call.getFloatTy() : call.getInt32Ty();
}

Value *resize(Call &call, Value *value, Type *type) {
  return type->isFPOrFPVectorTy() ? call.convert(value, type) : call.CreateSExtOrTrunc(value, type);
}

/// The first `count` components of `vector`, in their channel type, and zeros up to `total`.
Call::Values padded(Call &call, Value *vector, unsigned count, unsigned total) {
  Type *type = channelType(call, vector->getType());
  Call::Values result = call.components(resize(call, vector, vector->getType()->getWithNewType(type)));
  result.resize(count, Constant::getNullValue(type));
  result.resize(total, Constant::getNullValue(type));
  return result;
}

Call::Values withCoordinates(Call &call, Call::Values arguments) {
  arguments.append(padded(call, call[1], shapeOf(call[0])->coordinates, 3));
  return arguments;
}

std::string functionFor(StringRef operation, const Type *color) {
  return ("weft.image." + operation + (color->isFPOrFPVectorTy() ? ".f32" : ".i32")).str();
}

/// A depth image gives just the first channel.
Value *readColor(Call &call, StringRef operation, const Call::Values &arguments) {
  Type *color = FixedVectorType::get(channelType(call, call.type), 4);
  Value *channels = call.external(functionFor(operation, color), color, withCoordinates(call, arguments));
  const unsigned count = componentCount(call.type);
  return resize(call, call.compose(padded(call, channels, count, count)), call.type);
}

Value *read(Call &call) { return readColor(call, "read", {toRepresentation(call, call[0])}); }

Value *sample(Call &call) {
  const Call::Values pair = call.components(toRepresentation(call, call[0]));
  Value *sampler = call.CreatePtrToInt(pair[1], call.getInt64Ty());
  return readColor(call, call[1]->getType()->isFPOrFPVectorTy() ? "sampleAtFloats" : "sampleAtIntegers",
                   {pair[0], sampler, call.getInt32(shapeOf(call[0])->dimensions)});
}

Value *write(Call &call) {
  Call::Values arguments = withCoordinates(call, {toRepresentation(call, call[0])});
  arguments.push_back(call.compose(padded(call, call[2], 4, 4)));
  call.external(functionFor("write", call[2]->getType()), call.getVoidTy(), arguments);
  return nullptr;
}

Value *querySize(Call &call) {
  Value *descriptor = toRepresentation(call, call[0]);
  Call::Values sizes(componentCount(call.type), call.getInt32(0));
  for (unsigned dimension = 0; dimension < std::min<size_t>(sizes.size(), 3); ++dimension)
    sizes[dimension] = sizeOf(call, descriptor, dimension);
  return call.CreateZExtOrTrunc(call.compose(sizes), call.type);
}

template <size_t Offset> Value *queryFormat(Call &call) {
  Value *value = field(call, toRepresentation(call, call[0]), offsetof(abi::Image, format) + Offset, call.getInt32Ty());
  return call.CreateZExtOrTrunc(value, call.type);
}

Value *one(Call &call) { return ConstantInt::get(call.type, 1); }

Value *combine(Call &call) {
  Value *descriptor = toRepresentation(call, call[0]);
  Value *sampler = call.CreateIntToPtr(toRepresentation(call, call[1]), call.getPtrTy());
  return fromRepresentation(call, call.compose({descriptor, sampler}), call.type);
}

Value *imageOfSampled(Call &call) {
  return fromRepresentation(call, call.components(toRepresentation(call, call[0])).front(), call.type);
}

Value *constantSampler(Call &call) {
  const auto literal = [&](unsigned index) { return cast<ConstantInt>(call[index])->getZExtValue(); };
  const abi::Sampler sampler{literal(1) != 0, abi::AddressingMode(literal(0)), abi::FilterMode(literal(2))};
  return fromRepresentation(call, call.getInt64(sampler.bits()), call.type);
}

bool isSampler(const CallInst &call) {
  const auto isAtMost = [&](unsigned index, auto last) {
    const auto *literal = dyn_cast<ConstantInt>(call.getArgOperand(index));
    return literal && literal->getZExtValue() <= static_cast<uint64_t>(last);
  };
  return isAtMost(0, abi::AddressingMode::MirroredRepeat) && isAtMost(1, 1) && isAtMost(2, abi::FilterMode::Linear);
}

/// A sub-group's block starts at a byte of a row. Lanes lie side by side, and the components of each in a column.
/// Calls `access` with the descriptor, the byte and the row of each component.
void forBlockComponents(Call &call, Type *type, function_ref<void(unsigned, Call::Values)> access) {
  Value *descriptor = toRepresentation(call, call[0]);
  const Call::Values origin = padded(call, call[1], 2, 2);
  Value *lane = call.external("__spirv_BuiltInSubgroupLocalInvocationId", call.getInt32Ty(), {});
  Value *byte = call.CreateAdd(origin[0], call.CreateMul(lane, call.getInt32(type->getScalarSizeInBits() / 8)));
  for (unsigned row = 0; row < componentCount(type); ++row)
    access(row, {descriptor, byte, call.CreateAdd(origin[1], call.getInt32(row))});
}

Value *readBlock(Call &call) {
  Type *element = call.type->getScalarType();
  Call::Values results;
  forBlockComponents(call, call.type, [&](unsigned, const Call::Values &arguments) {
    results.push_back(
        call.external("weft.image.readBlock.i" + Twine(element->getIntegerBitWidth()), element, arguments));
  });
  return call.compose(results);
}

Value *writeBlock(Call &call) {
  const Call::Values data = call.components(call[2]);
  forBlockComponents(call, call[2]->getType(), [&](unsigned row, Call::Values arguments) {
    arguments.push_back(data[row]);
    call.external("weft.image.writeBlock.i" + Twine(data[row]->getType()->getIntegerBitWidth()), call.getVoidTy(),
                  arguments);
  });
  return nullptr;
}

bool isBlock(const CallInst &call) {
  const unsigned bits = (call.arg_size() > 2 ? call.getArgOperand(2) : &call)->getType()->getScalarSizeInBits();
  return isAddressable(call) && bits >= 8 && isPowerOf2_32(bits);
}

constexpr Builtin table[] = {
    {"ConstantSampler", "s:kkk", constantSampler, isSampler},
    {"SampledImage", "x:ms", combine},
    {"Image", "m:x", imageOfSampled},
    {"ImageRead", "a:mn*", read, isAddressable},
    {"ImageSampleExplicitLod", "a:xa*", sample, isAddressable},
    {"ImageWrite", "v:mna*", write, isAddressable},
    {"ImageQuerySize", "n:m", querySize},
    {"ImageQuerySizeLod", "n:mi", querySize},
    {"ImageQueryOrder", "i:m", queryFormat<offsetof(abi::ImageFormat, order)>},
    {"ImageQueryFormat", "i:m", queryFormat<offsetof(abi::ImageFormat, type)>},
    {"ImageQueryLevels", "i:m", one},
    {"ImageQuerySamples", "i:m", one},
    {"SubgroupImageBlockReadINTEL", "n:mn", readBlock, isBlock},
    {"SubgroupImageBlockWriteINTEL", "v:mnn", writeBlock, isBlock},
};

} // namespace

std::span<const Builtin> imageBuiltins() { return table; }

} // namespace weft::builtins
