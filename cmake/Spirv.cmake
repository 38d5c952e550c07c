include_guard()

# weft_add_spirv(TARGET file.cl...)
#
# Declares a target that compiles OpenCL C to SPIR-V: each NAME.cl to NAME.spv in the current build folder.
function(weft_add_spirv target)
  set(modules)
  foreach(source ${ARGN})
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source STEM name)
    add_custom_command(OUTPUT ${name}.spv DEPENDS ${source}
      COMMAND ${WEFT_CLANG} --target=spirv64 -cl-std=CL3.0 -O2 -fno-discard-value-names -c ${source} -o ${name}.spv)
    list(APPEND modules ${name}.spv)
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${modules})
endfunction()
