target_precompile_headers(stubgen PRIVATE <llvm/IR/Instructions.h> <llvm/IR/Module.h>)

target_precompile_headers(stubgen PRIVATE
  <filesystem> <future> <map> <set> <fmt/format.h> <fmt/ranges.h>
  <llvm/IR/Constants.h> <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h>
  <llvm/Analysis/ValueTracking.h>)
target_compile_options(stubgen PRIVATE
  "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")

# The support code is the same in every stub library, so the tool carries it already compiled for
# this machine. For another target, compile/support_code.cpp compiles it when it is first needed.
file(GLOB_RECURSE support_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/stubgen/support/cxxtract/*.cpp")
file(GLOB_RECURSE support_headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/stubgen/support/cxxtract/*.h")
list(FILTER support_sources EXCLUDE REGEX "/cxxtract/platform/windows/")
list(FILTER support_headers EXCLUDE REGEX "/cxxtract/platform/windows/")
set(support_object "${PROJECT_BINARY_DIR}/stub_support.o")
add_custom_command(OUTPUT "${support_object}"
  COMMAND "${LLVM_TOOLS_BINARY_DIR}/clang++" -std=c++20 -O2 -fPIC -fvisibility=hidden
    -ffunction-sections -fdata-sections -I "${PROJECT_SOURCE_DIR}/stubgen/support"
    -r -nostdlib "--ld-path=${LLVM_TOOLS_BINARY_DIR}/ld.lld"
    ${support_sources} -o "${support_object}"
  DEPENDS ${support_sources} ${support_headers}
  COMMENT "Compiling the stubs' support code"
  VERBATIM)
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/stub_support.s" CONTENT [[
  .section .rodata
  .globl kSupportObject, kSupportObjectSize
  .balign 8
kSupportObjectSize:
  .quad 1f - kSupportObject
kSupportObject:
  .incbin "@support_object@"
1:
  .section .note.GNU-stack, "", %progbits
]] @ONLY)
add_custom_command(OUTPUT "${PROJECT_BINARY_DIR}/stub_support_data.o"
  COMMAND "${LLVM_TOOLS_BINARY_DIR}/clang" -c stub_support.s -o stub_support_data.o
  DEPENDS "${support_object}" "${PROJECT_BINARY_DIR}/stub_support.s"
  VERBATIM)
target_sources(stubgen PRIVATE "${PROJECT_BINARY_DIR}/stub_support_data.o")

set_source_files_properties("${PROJECT_SOURCE_DIR}/tests/unit/stubgen/workbench.cpp" PROPERTIES
  COMPILE_DEFINITIONS CXXTRACT_SUPPORT_SOURCES="${PROJECT_SOURCE_DIR}/stubgen/support")
