#include "opencl/Image.h"
#include "opencl/Region.h"
#include "runtime/Texel.h"

namespace weft::opencl {
namespace {

using runtime::Box;

MemoryObject &imageFor(const Submission &submission, cl_mem handle, HostAccess access = HostAccess::None) {
  return MemoryObject::imageFrom(handle).usedBy(submission, access);
}

Box texelsOf(const MemoryObject &image, const size_t *origin, const size_t *region) {
  const std::optional<Box> box = image.image->region(readTriple(origin), readTriple(region));
  require(box.has_value(), CL_INVALID_VALUE, "the region is empty, or is not within the image");
  return *box;
}

/// The bytes of a buffer, without gaps, that correspond to a region of an image.
Box counterpart(const Submission &submission, cl_mem buffer, size_t offset, const Box &texels) {
  return rectangleOf(MemoryObject::bufferFrom(buffer).usedBy(submission).memory, {offset, 0, 0}, texels.size, {});
}

template <HostAccess Access, class Pointer>
void transferImage(const Submission &submission, cl_mem handle, cl_bool isBlocking, const size_t *origin,
                   const size_t *region, size_t rowPitch, size_t slicePitch, Pointer host) {
  const MemoryObject &image = imageFor(submission, handle, Access);
  const Box texels = texelsOf(image, origin, region);
  const Box onHost = rectangleOf(hostMemory(host), {}, texels.size, toBoxPitches(image.type, rowPitch, slicePitch));
  if (Access == HostAccess::Read) return submission.copy(CL_COMMAND_READ_IMAGE, onHost, texels, isBlocking);
  submission.copy(CL_COMMAND_WRITE_IMAGE, texels, onHost, isBlocking);
}

void copyImage(const Submission &submission, cl_mem from, cl_mem to, const size_t *fromOrigin, const size_t *toOrigin,
               const size_t *region) {
  const MemoryObject &source = imageFor(submission, from), &target = imageFor(submission, to);
  require(source.image->descriptor().format == target.image->descriptor().format, CL_IMAGE_FORMAT_MISMATCH,
          "the two images have different formats");
  submission.copyApart(CL_COMMAND_COPY_IMAGE, texelsOf(target, toOrigin, region), texelsOf(source, fromOrigin, region));
}

void copyImageToBuffer(const Submission &submission, cl_mem image, cl_mem buffer, const size_t *origin,
                       const size_t *region, size_t offset) {
  const Box texels = texelsOf(imageFor(submission, image), origin, region);
  submission.copy(CL_COMMAND_COPY_IMAGE_TO_BUFFER, counterpart(submission, buffer, offset, texels), texels);
}

void copyBufferToImage(const Submission &submission, cl_mem buffer, cl_mem image, size_t offset, const size_t *origin,
                       const size_t *region) {
  const Box texels = texelsOf(imageFor(submission, image), origin, region);
  submission.copy(CL_COMMAND_COPY_BUFFER_TO_IMAGE, texels, counterpart(submission, buffer, offset, texels));
}

void fillImage(const Submission &submission, cl_mem handle, const void *color, const size_t *origin,
               const size_t *region) {
  const MemoryObject &image = imageFor(submission, handle);
  require(color, CL_INVALID_VALUE, "the color is null");
  submission.fill(CL_COMMAND_FILL_IMAGE, texelsOf(image, origin, region),
                  runtime::encodeTexel(image.image->descriptor().format, color));
}

void *mapImage(const Submission &submission, cl_mem handle, cl_bool isBlocking, cl_map_flags flags,
               const size_t *origin, const size_t *region, size_t *rowPitch, size_t *slicePitch) {
  MemoryObject &image = imageFor(submission, handle, accessOfMap(flags));
  const Box texels = texelsOf(image, origin, region);
  const Box::Pitches pitches = reportedPitches(image);
  require(rowPitch && (slicePitch || pitches.slice == 0), CL_INVALID_VALUE, "there is nowhere to put a pitch");
  *rowPitch = pitches.row;
  if (slicePitch) *slicePitch = pitches.slice;
  return image.map(submission, CL_COMMAND_MAP_IMAGE, texels.row(0), isBlocking);
}

} // namespace

void addImageCommandEntries(cl_icd_dispatch &table) {
  constexpr auto readImage = transferImage<HostAccess::Read, void *>;
  constexpr auto writeImage = transferImage<HostAccess::Write, const void *>;
  WEFT_SERVE(table, clEnqueueReadImage, Command<readImage>::enqueue);
  WEFT_SERVE(table, clEnqueueWriteImage, Command<writeImage>::enqueue);
  WEFT_SERVE(table, clEnqueueCopyImage, Command<copyImage>::enqueue);
  WEFT_SERVE(table, clEnqueueCopyImageToBuffer, Command<copyImageToBuffer>::enqueue);
  WEFT_SERVE(table, clEnqueueCopyBufferToImage, Command<copyBufferToImage>::enqueue);
  WEFT_SERVE(table, clEnqueueFillImage, Command<fillImage>::enqueue);
  WEFT_SERVE(table, clEnqueueMapImage, Command<mapImage>::enqueue);
}

} // namespace weft::opencl
