#include "opencl/Sampler.h"

#include "opencl/Answer.h"

namespace weft::opencl {
namespace {

abi::Sampler readModes(cl_ulong isNormalized, cl_ulong addressing, cl_ulong filter) {
  require(isNormalized <= CL_TRUE && addressing >= CL_ADDRESS_NONE && addressing <= CL_ADDRESS_MIRRORED_REPEAT &&
              (filter == CL_FILTER_NEAREST || filter == CL_FILTER_LINEAR),
          CL_INVALID_VALUE, "a sampler has no such mode");
  return {isNormalized == CL_TRUE, static_cast<abi::AddressingMode>(addressing - CL_ADDRESS_NONE),
          static_cast<abi::FilterMode>(filter - CL_FILTER_NEAREST)};
}

cl_sampler createSampler(cl_context handle, cl_bool isNormalized, cl_addressing_mode addressing,
                         cl_filter_mode filter) {
  Context &context = Context::from(handle);
  return (new Sampler(context, readModes(isNormalized, addressing, filter), {}))->handle();
}

cl_sampler createSamplerWithProperties(cl_context handle, const cl_sampler_properties *list) {
  Context &context = Context::from(handle);
  cl_ulong isNormalized = CL_TRUE, addressing = CL_ADDRESS_CLAMP, filter = CL_FILTER_NEAREST;
  auto properties = readProperties(list, CL_INVALID_VALUE, [&](cl_sampler_properties name, cl_ulong value) {
    switch (name) {
    case CL_SAMPLER_NORMALIZED_COORDS: isNormalized = value; break;
    case CL_SAMPLER_ADDRESSING_MODE: addressing = value; break;
    case CL_SAMPLER_FILTER_MODE: filter = value; break;
    default: throw Refusal(CL_INVALID_VALUE, "a sampler property is unknown");
    }
  });
  return (new Sampler(context, readModes(isNormalized, addressing, filter), std::move(properties)))->handle();
}

void getSamplerInfo(cl_sampler handle, cl_sampler_info query, size_t capacity, void *place, size_t *size) {
  const Sampler &sampler = Sampler::from(handle);
  const auto &[isNormalized, addressing, filter] = sampler.modes;
  const Answer answer{capacity, place, size};
  switch (query) {
  case CL_SAMPLER_REFERENCE_COUNT: return answer.value<cl_uint>(sampler.referenceCount());
  case CL_SAMPLER_CONTEXT: return answer.value<cl_context>(sampler.context->handle());
  case CL_SAMPLER_NORMALIZED_COORDS: return answer.value<cl_bool>(isNormalized);
  case CL_SAMPLER_ADDRESSING_MODE: return answer.value<cl_addressing_mode>(CL_ADDRESS_NONE + cl_uint(addressing));
  case CL_SAMPLER_FILTER_MODE: return answer.value<cl_filter_mode>(CL_FILTER_NEAREST + cl_uint(filter));
  case CL_SAMPLER_PROPERTIES: return answer.list<cl_sampler_properties>(sampler.properties);
  default: Answer::unknown(query);
  }
}

} // namespace

void addSamplerEntries(cl_icd_dispatch &table) {
  WEFT_SERVE(table, clCreateSampler, createSampler);
  WEFT_SERVE(table, clCreateSamplerWithProperties, createSamplerWithProperties);
  WEFT_SERVE(table, clRetainSampler, Sampler::retain);
  WEFT_SERVE(table, clReleaseSampler, Sampler::release);
  WEFT_SERVE(table, clGetSamplerInfo, getSamplerInfo);
}

} // namespace weft::opencl
