# ./dev memory [CASE...]     Measure what garbage costs with no close(); docs/garbage.md has the cases
(($#)) || set -- large plain small adopted leveldb hand-over short-thread small-heap virtual
benchmark=$PWD/benchmarks/memory
work=$PWD/build/benchmarks/memory
need_packages_of "$benchmark"
build
(cd "$benchmark" && "$TOOL" @args --output "$work/out") >&2
quick_javac -cp "$work/out/*" -d "$work/classes" "$benchmark"/*.java
cd "$work" || exit
for name; do
  rm -rf store
  case $name in
    adopted) program=(-Xmx256m Main "$name") ;;
    small-heap) program=(-Xmx32m Main "$name") ;;
    virtual) program=(VirtualThreads "$name" 1000) ;;
    virtual-busy) program=(VirtualThreads "$name" 10) ;;
    *) program=(Main "$name") ;;
  esac
  java --enable-native-access=ALL-UNNAMED -cp 'classes:out/*' "${program[@]}"
done
rm -rf store
