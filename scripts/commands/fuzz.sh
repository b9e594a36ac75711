# ./dev fuzz [COUNT [SEED]]  Bind random headers, and compare the values in Java with those in C++
export FUZZ_COUNT=${1:-2000} FUZZ_SEED=${2:-$((RANDOM * RANDOM))}
[[ $FUZZ_COUNT$FUZZ_SEED =~ ^[0-9]+$ ]] || die "COUNT and SEED are numbers, as in ./dev fuzz 500 1"
echo "To repeat this run: ./dev fuzz $FUZZ_COUNT $FUZZ_SEED"
exec ./dev test fuzz -k RandomHeaders
