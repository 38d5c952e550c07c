# Strips what CPack has gathered. Its own stripping would also take the two symbols through which gdb finds kernels.

file(GLOB_RECURSE binaries ${CPACK_TEMPORARY_DIRECTORY}/libweft.so.*.* ${CPACK_TEMPORARY_DIRECTORY}/spirv-run)
list(FILTER binaries EXCLUDE REGEX completions/spirv-run$)
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${CPACK_WEFT_STRIP} --strip-unneeded
  --keep-symbol=__jit_debug_descriptor --keep-symbol=__jit_debug_register_code ${binaries})
