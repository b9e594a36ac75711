# ./dev soak [MINUTES [SEED]] Serve requests with LevelDB, and see whether anything piles up
benchmark=$PWD/benchmarks/soak
work=$PWD/build/benchmarks/soak
need_packages_of "$benchmark"
build
(cd "$benchmark" && "$TOOL" @args --output "$work/out") >&2
quick_javac -cp "$work/out/*" -d "$work/classes" "$benchmark"/*.java
rm -rf "$work/data"
mkdir "$work/data"
cd "$work/data" || exit
java --enable-native-access=ALL-UNNAMED -cp '../classes:../out/*' Soak "${1:-15}" "${2:-1}"
