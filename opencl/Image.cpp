// Images: their formats, how they are made, and what they say of themselves.

#include "opencl/Image.h"

#include "opencl/Answer.h"
#include "opencl/Region.h"

#include <cstring>

namespace weft::opencl {
namespace {

using runtime::Box;
using runtime::Memory;

/// What an image type makes of a cl_image_desc.
struct Shape {
  cl_mem_object_type type;
  unsigned dimensions; ///< Without an array's layers, which come next.
  bool isArray;

  bool hasSlices() const { return isArray || dimensions == 3; }

  size_t largestExtent() const {
    if (type == CL_MEM_OBJECT_IMAGE1D_BUFFER) return Device::largestImageBuffer();
    return dimensions == 3 ? Device::largestImage3d : Device::largestImage2d;
  }
};

constexpr std::array shapes{Shape{CL_MEM_OBJECT_IMAGE1D, 1, false},      Shape{CL_MEM_OBJECT_IMAGE1D_BUFFER, 1, false},
                            Shape{CL_MEM_OBJECT_IMAGE1D_ARRAY, 1, true}, Shape{CL_MEM_OBJECT_IMAGE2D, 2, false},
                            Shape{CL_MEM_OBJECT_IMAGE2D_ARRAY, 2, true}, Shape{CL_MEM_OBJECT_IMAGE3D, 3, false}};

const Shape &shapeOf(cl_mem_object_type type, cl_int statusIfNone = CL_INVALID_IMAGE_DESCRIPTOR) {
  const auto found = std::ranges::find(shapes, type, &Shape::type);
  require(found != shapes.end(), statusIfNone, "there is no such image type");
  return *found;
}

abi::ImageFormat convert(cl_image_format format) {
  return {static_cast<abi::ChannelOrder>(format.image_channel_order - CL_R),
          static_cast<abi::ChannelType>(format.image_channel_data_type - CL_SNORM_INT8)};
}

cl_image_format convert(abi::ImageFormat format) {
  return {CL_R + static_cast<cl_uint>(format.order), CL_SNORM_INT8 + static_cast<cl_uint>(format.type)};
}

bool isSupported(cl_image_format format, const Shape &shape) {
  return abi::texelBytes(convert(format)) != 0 && (format.image_channel_order != CL_DEPTH || shape.dimensions == 2);
}

/// Whether OpenCL has the format at all.
bool isDefined(cl_image_format format) {
  const auto [order, type] = format;
  if (order < CL_R || order > CL_ABGR || type < CL_SNORM_INT8 || type > CL_UNORM_INT_101010_2) return false;
  if (type == CL_UNORM_INT_101010_2) return order == CL_RGBA;
  if (order == CL_RGB || order == CL_RGBx) return abi::isPacked(convert(format).type);
  if (order == CL_sRGB || order == CL_sRGBx) return type == CL_UNORM_INT8;
  if (order == CL_Rx || order == CL_RGx) return !abi::isPacked(convert(format).type);
  return abi::texelBytes(convert(format)) != 0;
}

void getSupportedFormats(cl_context context, cl_mem_flags flags, cl_mem_object_type type, cl_uint capacity,
                         cl_image_format *formats, cl_uint *countOut) {
  Context::from(context);
  checkMemoryFlags(flags & ~cl_mem_flags(CL_MEM_KERNEL_READ_AND_WRITE));
  const Shape &shape = shapeOf(type, CL_INVALID_VALUE);
  require(!formats || capacity != 0, CL_INVALID_VALUE, "there is no room for the formats");
  cl_uint count = 0;
  for (cl_channel_order order = CL_R; order <= CL_ABGR; ++order) {
    for (cl_channel_type channel = CL_SNORM_INT8; channel <= CL_FLOAT; ++channel) {
      if (!isSupported({order, channel}, shape)) continue;
      if (formats && count < capacity) formats[count] = {order, channel};
      ++count;
    }
  }
  if (countOut) *countOut = count;
}

/// In bytes, rows and slices.
abi::Size3 readSize(const cl_image_desc &description, const Shape &shape, size_t texelBytes) {
  abi::Size3 size{description.image_width, description.image_height, description.image_depth};
  std::fill(size.begin() + shape.dimensions, size.end(), 1);
  require(std::ranges::max(size) <= shape.largestExtent() &&
              (!shape.isArray || description.image_array_size <= Device::largestImageArray),
          CL_INVALID_IMAGE_SIZE, "the image is too large");
  if (shape.isArray) size[shape.dimensions] = description.image_array_size;
  require(std::ranges::min(size) != 0, CL_INVALID_IMAGE_DESCRIPTOR, "the image is empty");
  size[0] *= texelBytes;
  return size;
}

/// The pitches of the bytes that the caller supplies, with the defaults.
Box::Pitches readPitches(const cl_image_desc &description, const Shape &shape, const abi::Size3 &size,
                         size_t texelBytes) {
  const size_t row = description.image_row_pitch ? description.image_row_pitch : size[0];
  const size_t rows = shape.dimensions == 1 ? 1 : size[1];
  const size_t slice = shape.hasSlices() && description.image_slice_pitch ? description.image_slice_pitch : row * rows;
  require(row >= size[0] && row % texelBytes == 0 && slice / row >= rows && slice % row == 0,
          CL_INVALID_IMAGE_DESCRIPTOR, "a pitch is too small, or is not a multiple of the one before");
  require(slice <= Device::largestAllocation(), CL_INVALID_IMAGE_SIZE, "the image is too large");
  return shape.dimensions == 1 ? Box::Pitches{slice, slice * size[1]} : Box::Pitches{row, slice};
}

/// Only whether the channels are sRGB, or a depth, may differ between an image and a view of it.
bool canView(const abi::Image &image, const abi::Size3 &size, abi::ImageFormat format) {
  const auto plain = [](abi::ChannelOrder order) {
    using enum abi::ChannelOrder;
    return order == SRGBA ? RGBA : order == SBGRA ? BGRA : order == Depth ? R : order;
  };
  require(format.type == image.format.type && plain(format.order) == plain(image.format.order),
          CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "the format does not suit the parent image");
  return size == abi::Size3{image.size[0] * image.pitch[0], uint64_t(image.size[1]), 1};
}

/// The texels of an image that shares the bytes of a buffer, or of another image.
Box shareTexels(const MemoryObject &parent, const Shape &shape, Box wanted, abi::ImageFormat format) {
  if (parent.image) {
    require(shape.type == CL_MEM_OBJECT_IMAGE2D && parent.type == shape.type &&
                canView(parent.image->descriptor(), wanted.size, format),
            CL_INVALID_IMAGE_DESCRIPTOR, "the type or size is not that of a 2D parent image");
    wanted.pitches = {parent.image->descriptor().pitch[1], parent.image->descriptor().pitch[2]};
  }
  require(shape.type == CL_MEM_OBJECT_IMAGE2D || shape.type == CL_MEM_OBJECT_IMAGE1D_BUFFER,
          CL_INVALID_IMAGE_DESCRIPTOR, "an image of this type cannot be made from a buffer");
  require(wanted.pitches.slice <= parent.memory.size(), CL_INVALID_IMAGE_SIZE, "the buffer is smaller than the image");
  wanted.memory = parent.memory.slice(0, wanted.pitches.slice);
  return wanted;
}

/// The host's own texels, or new ones that have no gaps.
Box obtainTexels(cl_mem_flags flags, void *host, Box wanted) {
  const auto [rowBytes, rows, slices] = wanted.size;
  const size_t packedBytes = rowBytes * rows * slices;
  require(packedBytes <= Device::largestAllocation(), CL_MEM_OBJECT_ALLOCATION_FAILURE, "the image is too large");
  wanted.memory = Memory::borrow(host, wanted.pitches.slice * slices);
  if (flags & CL_MEM_USE_HOST_PTR) return wanted;
  Box own{allocateOrRefuse(packedBytes, CL_MEM_OBJECT_ALLOCATION_FAILURE), wanted.size, {rowBytes, rowBytes * rows}};
  for (size_t row = 0; host && row < rows * slices; ++row) std::memcpy(own.row(row), wanted.row(row), rowBytes);
  return own;
}

cl_mem createImageWithProperties(cl_context handle, const cl_mem_properties *list, cl_mem_flags flags,
                                 const cl_image_format *format, const cl_image_desc *description, void *host) {
  Context &context = Context::from(handle);
  auto properties = readMemoryProperties(list);
  checkMemoryFlags(flags);
  require(format && isDefined(*format), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "there is no such image format");
  require(description && description->num_mip_levels == 0 && description->num_samples == 0, CL_INVALID_IMAGE_DESCRIPTOR,
          "the descriptor is null, or asks for mipmaps or samples");
  const Shape &shape = shapeOf(description->image_type);
  require(isSupported(*format, shape), CL_IMAGE_FORMAT_NOT_SUPPORTED, "the image format is not supported");

  cl_mem parentHandle = description->buffer;
  require(parentHandle ? MemoryObject::isValid(parentHandle) : shape.type != CL_MEM_OBJECT_IMAGE1D_BUFFER,
          CL_INVALID_IMAGE_DESCRIPTOR, "the descriptor's memory object is not valid");
  MemoryObject *parent = parentHandle ? &MemoryObject::from(parentHandle) : nullptr;
  flags = parent ? inheritFlags(flags, *parent) : completeFlags(flags, host);
  require(!parent || !host, CL_INVALID_HOST_PTR, "an image has either a parent or a host pointer");
  require(!parent || parent->context.get() == &context, CL_INVALID_CONTEXT, "the parent belongs to another context");
  require(host || parent || (description->image_row_pitch == 0 && description->image_slice_pitch == 0),
          CL_INVALID_IMAGE_DESCRIPTOR, "there are pitches but no bytes that they describe");

  const size_t texelBytes = abi::texelBytes(convert(*format));
  Box texels{.size = readSize(*description, shape, texelBytes)};
  texels.pitches = readPitches(*description, shape, texels.size, texelBytes);
  texels = parent ? shareTexels(*parent, shape, texels, convert(*format)) : obtainTexels(flags, host, texels);
  auto object =
      std::make_unique<MemoryObject>(context, shape.type, flags, texels.memory, parent, std::move(properties));
  texels.memory = object->memory;
  object->image = std::make_shared<runtime::Image>(texels, convert(*format));
  return object.release()->handle();
}

cl_mem createImage(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                   const cl_image_desc *description, void *host) {
  return createImageWithProperties(context, nullptr, flags, format, description, host);
}

/// OpenCL 1.1 has no descriptors, and another code for what is wrong with sizes.
cl_mem createOldImage(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                      const cl_image_desc &description, void *host) {
  try {
    return createImage(context, flags, format, &description, host);
  } catch (Refusal &refusal) {
    if (refusal.status == CL_INVALID_IMAGE_DESCRIPTOR) refusal.status = CL_INVALID_IMAGE_SIZE;
    throw;
  }
}

cl_mem createImage2d(cl_context context, cl_mem_flags flags, const cl_image_format *format, size_t width, size_t height,
                     size_t rowPitch, void *host) {
  return createOldImage(context, flags, format, {CL_MEM_OBJECT_IMAGE2D, width, height, 1, 1, rowPitch}, host);
}

cl_mem createImage3d(cl_context context, cl_mem_flags flags, const cl_image_format *format, size_t width, size_t height,
                     size_t depth, size_t rowPitch, size_t slicePitch, void *host) {
  const size_t checkedDepth = depth > 1 ? depth : 0; // This function takes a single slice for none.
  return createOldImage(context, flags, format,
                        {CL_MEM_OBJECT_IMAGE3D, width, height, checkedDepth, 1, rowPitch, slicePitch}, host);
}

void getImageInfo(cl_mem handle, cl_image_info query, size_t capacity, void *place, size_t *size) {
  const MemoryObject &object = MemoryObject::imageFrom(handle);
  const abi::Image &image = object.image->descriptor();
  const Shape &shape = shapeOf(object.type);
  const Answer answer{capacity, place, size};
  switch (query) {
  case CL_IMAGE_FORMAT: return answer.value<cl_image_format>(convert(image.format));
  case CL_IMAGE_ELEMENT_SIZE: return answer.value<size_t>(image.pitch[0]);
  case CL_IMAGE_ROW_PITCH: return answer.value<size_t>(reportedPitches(object).row);
  case CL_IMAGE_SLICE_PITCH: return answer.value<size_t>(reportedPitches(object).slice);
  case CL_IMAGE_WIDTH: return answer.value<size_t>(image.size[0]);
  case CL_IMAGE_HEIGHT: return answer.value<size_t>(shape.dimensions >= 2 ? image.size[1] : 0);
  case CL_IMAGE_DEPTH: return answer.value<size_t>(shape.dimensions == 3 ? image.size[2] : 0);
  case CL_IMAGE_ARRAY_SIZE: return answer.value<size_t>(shape.isArray ? image.size[shape.dimensions] : 0);
  case CL_IMAGE_BUFFER: return answer.value<cl_mem>(object.parent ? object.parent->handle() : nullptr);
  case CL_IMAGE_NUM_MIP_LEVELS:
  case CL_IMAGE_NUM_SAMPLES: return answer.value<cl_uint>(0);
  default: Answer::unknown(query);
  }
}

} // namespace

Box::Pitches toBoxPitches(cl_mem_object_type type, size_t rowPitch, size_t slicePitch) {
  if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY) return {slicePitch ? slicePitch : rowPitch, 0};
  return {rowPitch, shapeOf(type).hasSlices() ? slicePitch : 0};
}

Box::Pitches reportedPitches(const MemoryObject &image) {
  const auto &pitch = image.image->descriptor().pitch;
  if (image.type == CL_MEM_OBJECT_IMAGE1D_ARRAY) return {pitch[1], pitch[1]};
  return {pitch[1], shapeOf(image.type).hasSlices() ? pitch[2] : 0};
}

void addImageEntries(cl_icd_dispatch &table) {
  WEFT_SERVE(table, clGetSupportedImageFormats, getSupportedFormats);
  WEFT_SERVE(table, clCreateImage, createImage);
  WEFT_SERVE(table, clCreateImageWithProperties, createImageWithProperties);
  WEFT_SERVE(table, clCreateImage2D, createImage2d);
  WEFT_SERVE(table, clCreateImage3D, createImage3d);
  WEFT_SERVE(table, clGetImageInfo, getImageInfo);
}

} // namespace weft::opencl
