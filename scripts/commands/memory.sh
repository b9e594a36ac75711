# ./dev memory [CASE...]     Measure peak memory with no close(): large, plain, small, adopted, leveldb
(($#)) || set -- large plain small adopted leveldb
benchmark=$PWD/benchmarks/memory
work=$PWD/build/benchmarks/memory
need_packages_of "$benchmark"
build
(cd "$benchmark" && "$TOOL" @args --output "$work/out") >&2
quick_javac -cp "$work/out/*" -d "$work/classes" "$benchmark/Main.java"
cd "$work" || exit
for name; do
  rm -rf store
  flags=()
  [[ $name != adopted ]] || flags=(-Xmx256m)
  java "${flags[@]}" --enable-native-access=ALL-UNNAMED -cp 'classes:out/*' Main "$name"
done
rm -rf store
