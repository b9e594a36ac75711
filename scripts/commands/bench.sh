# ./dev bench [REGEX]        Time cxxtract against SWIG, JavaCPP and FFM; --quick, or --build only
# docs/performance.md lists the rows. CXXTRACT names a tool to use instead of building one.
mode=full filter=.
for argument; do
  case $argument in
    --quick | --build) mode=${argument#--} ;;
    -*) die "bench takes --quick or --build, and a pattern for the rows" ;;
    *) filter=$argument ;;
  esac
done

makefile=$PWD/benchmarks/speed/Makefile
work=$PWD/build/benchmarks/speed
need_packages build-essential
need_packages_of benchmarks/speed
need_jdk
[[ -n ${CXXTRACT:-} ]] || build
CXXTRACT=$(realpath "$(command -v "${CXXTRACT:-$TOOL}")")
JARS=$(jars bench)
export CXXTRACT JARS
# Unoptimised peers build sooner, and must never be timed, so they have a folder of their own.
[[ $mode != build ]] || { work+=-unoptimised && export OPTIMISE=-O0; }

mkdir -p "$work"
cd "$work" || exit
echo "Building the benchmarks in $work" >&2
make -j "$(nproc)" -f "$makefile" &>log || die "the benchmarks did not build:"$'\n'"$(tail -n 40 log)"
[[ $mode != build ]] || exit 0

mkdir -p stores
trap 'rm -rf stores' EXIT
quick_java --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow \
  -Dstdout.encoding=UTF-8 -Djava.library.path=lib -Dorg.bytedeco.javacpp.cachedir=javacpp-cache \
  -Dspeed.makefile="$makefile" -Dspeed.javacpp="$(tr : '\n' <<<"$JARS" | grep /javacpp/)" \
  -cp "classes:subject/*:samples/samples.jar:bulk/bulk.jar:swig.jar:javacpp-binding.jar:$JARS" \
  speed.Main "$mode" "$filter"
