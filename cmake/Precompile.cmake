# weft_precompile(TARGET [HEADER...])
#
# Precompiles the standard headers that most files need, and any others. To parse them is a third of a build.
function(weft_precompile target)
  target_precompile_headers(${target} PRIVATE
    <algorithm> <chrono> <functional> <map> <memory> <mutex> <optional> <span> <sstream> <string> <vector> ${ARGN})
endfunction()

set(WEFT_IR_HEADERS <llvm/IR/IRBuilder.h> <llvm/IR/InstIterator.h> <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h>)
