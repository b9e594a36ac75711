# ./dev sanitize [NAME...]   Run fixtures' tests with their stubs rebuilt under ASan and UBSan
(($#)) || set -- lifetimes pointers
./dev test "$@"

sanitizers='-fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all'
libraries=
for name; do
  work=$PWD/build/fixtures/$name
  cmake -S "$work/out/src/cpp" -B "$work/sanitized" --log-level=WARNING \
    -DCMAKE_C_COMPILER=gcc -DCMAKE_CXX_COMPILER=g++ \
    -DCMAKE_C_FLAGS="$sanitizers" -DCMAKE_CXX_FLAGS="$sanitizers"
  cmake --build "$work/sanitized" -j "$(nproc)"
  libraries+=${libraries:+:}$work/sanitized
done

# The JVM handles its own faults and never frees all that it has; the tests count what leaks.
export ASAN_OPTIONS=handle_segv=0:detect_leaks=0:allocator_may_return_null=1
export JDK_JAVA_OPTIONS="-Dcxxtract.library.path=$libraries -Dcxxtract.bytecode=false"
TEST_PRELOAD="$(g++ -print-file-name=libasan.so) $(g++ -print-file-name=libstdc++.so)" \
  NO_BUILD=1 ./dev test "$@"
