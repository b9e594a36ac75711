# ./dev fuzz [TARGET] [COUNT [SEED [HALF]]]  Bind random libraries, and compare Java's values with GCC's
# Half are all in their headers, and GCC compiles the others. HALF picks one: inline or compiled.
# TARGET is as for ./dev cross; by default, this machine.
target=() runner=(test)
if [[ ${1:-} == [a-z]*-* ]]; then
  target=("$1") runner=(cross "$1")
  shift
fi
export FUZZ_COUNT=${1:-2000} FUZZ_SEED=${2:-$((RANDOM * RANDOM))}
[[ $FUZZ_COUNT$FUZZ_SEED =~ ^[0-9]+$ ]] || die "COUNT and SEED are numbers, as in ./dev fuzz 500 1"
case ${3:-} in
  '') tests='Random(Headers|Libraries)' ;;
  inline) tests=RandomHeaders ;;
  compiled) tests=RandomLibraries ;;
  *) die "HALF is inline or compiled, as in ./dev fuzz 500 1 compiled" ;;
esac
echo "To repeat this run: ./dev fuzz" "${target[@]}" "$FUZZ_COUNT $FUZZ_SEED ${3:-}"
exec ./dev "${runner[@]}" fuzz -k "$tests"
