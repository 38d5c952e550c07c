#include "Driver.h"

#include <numeric>

namespace {

constexpr cl_image_format wordFormat{CL_R, CL_UNSIGNED_INT32};
constexpr Sizes zero{};

class Images : public Driver {
protected:
  cl_mem makeImage(cl_image_desc description, cl_image_format format = wordFormat, cl_mem_flags flags = 0,
                   void *host = nullptr) {
    return make(clReleaseMemObject, clCreateImage, context, flags, &format, &description, host);
  }

  Words readImage(cl_mem image, const Sizes &region, const Sizes &origin = zero) {
    Words words((region[0] * region[1] * region[2] * query<size_t>(clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE) + 3) /
                4);
    EXPECT_OK(clEnqueueReadImage(queue, image, CL_TRUE, origin.data(), region.data(), 0, 0, words.data(), 0, nullptr,
                                 nullptr));
    return words;
  }
};

TEST_F(Images, EveryTypeFollowsTheHostsPitches) {
  struct Case {
    cl_image_desc description;
    Sizes last;    ///< The position of the last texel.
    cl_uint index; ///< Where that is in the host's array.
  };
  Words host(64);
  std::ranges::iota(host, 0);
  for (const auto &[description, last, index] : {Case{{CL_MEM_OBJECT_IMAGE1D, 3}, {2, 0, 0}, 2},
                                                 Case{{CL_MEM_OBJECT_IMAGE1D_ARRAY, 3, 0, 0, 2, 16, 32}, {2, 1, 0}, 10},
                                                 Case{{CL_MEM_OBJECT_IMAGE2D, 3, 2, 0, 0, 20}, {2, 1, 0}, 7},
                                                 Case{{CL_MEM_OBJECT_IMAGE2D_ARRAY, 3, 2, 0, 3, 16, 48}, {2, 1, 2}, 30},
                                                 Case{{CL_MEM_OBJECT_IMAGE3D, 3, 2, 2, 0, 16, 0}, {2, 1, 1}, 14}}) {
    SCOPED_TRACE(index);
    const Sizes one{1, 1, 1}, two{1, 1, 2};
    cl_mem copied = makeImage(description, wordFormat, CL_MEM_COPY_HOST_PTR, host.data());
    cl_mem shared = makeImage(description, wordFormat, CL_MEM_USE_HOST_PTR, host.data());
    EXPECT_EQ(readImage(copied, one, last), Words{index});
    size_t rowPitch = 0, slicePitch = 0;
    EXPECT_EQ(clEnqueueMapImage(queue, shared, CL_TRUE, CL_MAP_READ, last.data(), one.data(), &rowPitch, &slicePitch, 0,
                                nullptr, nullptr, nullptr),
              &host[index]);
    EXPECT_EQ(rowPitch, query<size_t>(clGetImageInfo, shared, CL_IMAGE_ROW_PITCH));
    EXPECT_EQ(
        clEnqueueReadImage(queue, copied, CL_TRUE, last.data(), two.data(), 0, 0, host.data(), 0, nullptr, nullptr),
        CL_INVALID_VALUE);
  }
}

TEST_F(Images, AreWrittenAndCopiedThroughBuffers) {
  const cl_image_desc description{CL_MEM_OBJECT_IMAGE2D, 2, 2};
  const Sizes whole{2, 2, 1}, column{1, 2, 1}, right{1, 0, 0};
  cl_mem image = makeImage(description), buffer = makeBuffer({0, 0, 0, 0, 9});
  const Words padded{1, 2, 0, 3, 4};
  EXPECT_OK(
      clEnqueueWriteImage(queue, image, CL_TRUE, zero.data(), whole.data(), 12, 0, padded.data(), 0, nullptr, nullptr));
  EXPECT_OK(clEnqueueCopyImage(queue, image, image, zero.data(), right.data(), column.data(), 0, nullptr, nullptr));
  EXPECT_OK(clEnqueueCopyImageToBuffer(queue, image, buffer, zero.data(), whole.data(), 0, 0, nullptr, nullptr));
  EXPECT_OK(clEnqueueCopyBufferToImage(queue, buffer, image, 12, zero.data(), column.data(), 0, nullptr, nullptr));
  EXPECT_EQ(read(buffer), (Words{1, 1, 3, 3, 9}));
  EXPECT_EQ(readImage(image, whole), (Words{3, 1, 9, 3}));

  const auto copyTo = [&](cl_mem target) {
    return clEnqueueCopyImage(queue, image, target, zero.data(), zero.data(), whole.data(), 0, nullptr, nullptr);
  };
  EXPECT_EQ(copyTo(image), CL_MEM_COPY_OVERLAP);
  EXPECT_EQ(copyTo(makeImage(description, {CL_R, CL_FLOAT})), CL_IMAGE_FORMAT_MISMATCH);
  EXPECT_EQ(copyTo(buffer), CL_INVALID_MEM_OBJECT);
}

TEST_F(Images, ShareABuffersBytes) {
  cl_mem buffer = makeBuffer({1, 2, 3, 4, 5, 6});
  cl_image_desc line{CL_MEM_OBJECT_IMAGE1D_BUFFER, 4}, plane{CL_MEM_OBJECT_IMAGE2D, 2, 2, 0, 0, 12};
  line.buffer = plane.buffer = buffer;
  cl_mem image = makeImage(plane);
  EXPECT_EQ(readImage(image, {2, 2, 1}), (Words{1, 2, 4, 5}));
  EXPECT_EQ(readImage(makeImage(line), {4, 1, 1}), (Words{1, 2, 3, 4}));
  EXPECT_EQ(query<cl_mem>(clGetMemObjectInfo, image, CL_MEM_ASSOCIATED_MEMOBJECT), buffer);
  line.image_width = 7;
  EXPECT_EQ(failureOf(clCreateImage, context, 0, &wordFormat, &line, nullptr), CL_INVALID_IMAGE_SIZE);
}

TEST_F(Images, CheckTheirDescriptions) {
  const auto failure = [&](cl_image_format format, cl_image_desc description) {
    return failureOf(clCreateImage, context, 0, &format, &description, nullptr);
  };
  const cl_image_desc line{CL_MEM_OBJECT_IMAGE1D, 1};
  EXPECT_EQ(failure({CL_BGRA, CL_FLOAT}, line), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  EXPECT_EQ(failure({CL_Rx, CL_FLOAT}, line), CL_IMAGE_FORMAT_NOT_SUPPORTED);
  EXPECT_EQ(failure(wordFormat, {CL_MEM_OBJECT_BUFFER, 1}), CL_INVALID_IMAGE_DESCRIPTOR);
  EXPECT_EQ(failure(wordFormat, {CL_MEM_OBJECT_IMAGE2D, 1, 1, 0, 0, 4}), CL_INVALID_IMAGE_DESCRIPTOR);
  EXPECT_EQ(failure(wordFormat, {CL_MEM_OBJECT_IMAGE2D, 1, SIZE_MAX}), CL_INVALID_IMAGE_SIZE);
}

TEST_F(Images, TakeNoFlagThatIsOnlyForQueries) {
  const cl_image_desc line{.image_type = CL_MEM_OBJECT_IMAGE1D, .image_width = 4};
  EXPECT_EQ(failureOf(clCreateImage, context, CL_MEM_KERNEL_READ_AND_WRITE, &wordFormat, &line, nullptr),
            CL_INVALID_VALUE);
}

TEST_F(Images, AFillStoresWhatAKernelWouldInEveryFormat) {
  std::vector<cl_image_format> formats(256);
  cl_uint count = 0;
  EXPECT_OK(clGetSupportedImageFormats(context, 0, CL_MEM_OBJECT_IMAGE2D, formats.size(), formats.data(), &count));
  formats.resize(count);
  EXPECT_GE(count, 80U);

  cl_kernel paintReal = makeKernel("paintReal"), paintSigned = makeKernel("paintSigned"),
            paintUnsigned = makeKernel("paintUnsigned");
  const cl_float4 real{{0.3F, -0.7F, 1.5F, 0.001F}};
  const cl_int4 integer{{5, -300, 70'000, 200}};
  const Sizes one{1, 1, 1};
  for (const cl_image_format format : formats) {
    const cl_channel_type type = format.image_channel_data_type;
    const bool isReal = type < CL_SIGNED_INT8 || type > CL_UNSIGNED_INT32;
    const void *color = isReal ? static_cast<const void *>(&real) : &integer;
    cl_kernel paint = isReal ? paintReal : type <= CL_SIGNED_INT32 ? paintSigned : paintUnsigned;
    cl_mem filled = makeImage({CL_MEM_OBJECT_IMAGE2D, 1, 1}, format),
           painted = makeImage({CL_MEM_OBJECT_IMAGE2D, 1, 1}, format);
    EXPECT_OK(clEnqueueFillImage(queue, filled, color, zero.data(), one.data(), 0, nullptr, nullptr));
    EXPECT_OK(set(paint, 0, painted));
    EXPECT_OK(clSetKernelArg(paint, 1, sizeof real, color));
    EXPECT_OK(clEnqueueNDRangeKernel(queue, paint, 1, nullptr, one.data(), nullptr, 0, nullptr, nullptr));
    EXPECT_EQ(readImage(filled, one), readImage(painted, one)) << std::hex << format.image_channel_order << ' ' << type;
  }
}

TEST_F(Images, AKernelSamplesThem) {
  std::array<float, 2> in{2, 4}, out{};
  const cl_image_desc description{CL_MEM_OBJECT_IMAGE2D, 2, 1};
  cl_mem source = makeImage(description, {CL_R, CL_FLOAT}, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, in.data());
  using Properties = std::array<cl_sampler_properties, 5>;
  const Properties properties{CL_SAMPLER_NORMALIZED_COORDS, CL_FALSE, CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR};
  cl_sampler sampler = make(clReleaseSampler, clCreateSamplerWithProperties, context, properties.data());
  EXPECT_EQ(query<Properties>(clGetSamplerInfo, sampler, CL_SAMPLER_PROPERTIES), properties);
  EXPECT_EQ(query<cl_addressing_mode>(clGetSamplerInfo, sampler, CL_SAMPLER_ADDRESSING_MODE), CL_ADDRESS_CLAMP);

  cl_kernel blend = makeKernel("blend");
  EXPECT_EQ(set(blend, 0, makeBuffer({0})), CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(set(blend, 1, source), CL_INVALID_SAMPLER);
  EXPECT_EQ(clSetKernelArg(blend, 1, sizeof(cl_sampler), nullptr), CL_INVALID_SAMPLER);
  EXPECT_EQ(set(blend, 2, source), CL_INVALID_ARG_VALUE);
  EXPECT_OK(set(blend, 0, source));
  EXPECT_OK(set(blend, 1, sampler));
  EXPECT_OK(set(blend, 2, makeImage(description, {CL_R, CL_FLOAT}, CL_MEM_USE_HOST_PTR, out.data())));
  const size_t items = 2;
  EXPECT_OK(clEnqueueNDRangeKernel(queue, blend, 1, nullptr, &items, nullptr, 0, nullptr, nullptr));
  EXPECT_OK(clFinish(queue));
  EXPECT_EQ(out, (std::array<float, 2>{3, 2}));
}

} // namespace
