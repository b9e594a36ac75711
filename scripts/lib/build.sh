# Builds the tool.

export TOOL=$PWD/build/bin/cxxtract RUNTIME_JAR=$PWD/build/share/cxxtract/cxxtract-runtime.jar
# These let checkouts in different folders share compiled files.
export CCACHE_BASEDIR=$PWD CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_PCH_EXTSUM=1

configure() {
  need_packages build-essential ccache clang-22 cmake libclang-22-dev libclang-cpp22-dev \
    libcli11-dev libfmt-dev libgmock-dev libgtest-dev libmimalloc-dev libspdlog-dev \
    libtomlplusplus-dev libzip-dev lld-22 llvm-22-dev ninja-build nlohmann-json3-dev pkgconf
  need_jdk
  [[ -f build/build.ninja || -f build/Makefile ]] ||
    cmake -B build -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE="${CMAKE_BUILD_TYPE:-Release}" \
      -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 \
      -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld-22 \
      -DCMAKE_PROJECT_INCLUDE="$PWD/cmake/Development.cmake"
  # A precompiled header has paths in it, so ccache hashes this file instead. It still tracks the
  # headers inside, which the preprocessor shows it.
  local header
  for header in build/CMakeFiles/*/cmake_pch.hxx; do
    [[ -f $header.pch.sum ]] || echo constant >"$header.pch.sum"
  done
}

# build [TARGET...]: by default, the tool. Set NO_BUILD=1 to use what is there.
build() {
  configure >&2
  # The tests set LC_ALL, which ccache would count as a difference.
  [[ -n ${NO_BUILD:-} ]] || env -u LC_ALL cmake --build build -j "$(nproc)" --target "${@:-cxxtract}" >&2
}

# The JDK's programs, set up for a short run.
quick_java() {
  java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC "$@"
}

quick_javac() {
  javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -encoding UTF-8 "$@"
}
