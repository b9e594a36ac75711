target_precompile_headers(contracts PRIVATE
  <algorithm> <deque> <functional> <map> <optional> <set> <span> <string> <unordered_map> <variant>
  <vector> <fmt/format.h>)
target_compile_options(contracts PRIVATE "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
