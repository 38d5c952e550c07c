#pragma once

#include "abi/Image.h"
#include "opencl/Context.h"

namespace weft::opencl {

struct Sampler : Object<Sampler, cl_sampler, CL_INVALID_SAMPLER> {
  Sampler(Context &context, abi::Sampler modes, std::vector<cl_sampler_properties> properties)
      : context(context.share()), modes(modes), properties(std::move(properties)) {}

  const Reference<Context> context;
  const abi::Sampler modes;
  const std::vector<cl_sampler_properties> properties;
};

} // namespace weft::opencl
