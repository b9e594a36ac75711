# Nearly every file here includes the context, and with it most of the standard library.
target_precompile_headers(mapping PRIVATE
  <algorithm> <array> <deque> <functional> <map> <memory> <optional> <set> <string>
  <unordered_map> <variant> <vector> <fmt/format.h> <fmt/ranges.h>)
target_compile_options(mapping PRIVATE "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")

# This stage is mostly string handling: more optimisation lengthens its build and gains little.
target_compile_options(mapping PRIVATE $<$<CONFIG:Release>:-O1>)
