# What ./dev adds to a build with Clang and ccache.

# CMake's own options also name the header by its absolute path, which would keep checkouts in
# different folders from sharing compiled files.
set(CMAKE_CXX_COMPILE_OPTIONS_USE_PCH -Xclang -include-pch -Xclang <PCH_FILE>)
# With a timestamp in the precompiled header, ccache would never hit.
add_compile_options("SHELL:-Xclang -fno-pch-timestamp")

# Otherwise libstdc++ 12 draws a warning about its own code at every std::stable_sort.
add_compile_options(-U__DEPRECATED)
