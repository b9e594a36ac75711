# ./dev cross [TARGET] [NAME...]  Test under QEMU and Wine: all fixtures, --quick, or NAME; takes -k REGEX
# TARGET is linux-aarch64 or windows-x86_64; by default, both. --install only installs what they need.

targets=() fixtures=() suites=() filter=() only_install='' status=0
while (($#)); do
  case $1 in
    linux-* | windows-*) targets+=("$1") ;;
    --install) only_install=1 ;;
    --quick) fixtures+=(platforms) ;;
    -k) filter=(-k "${2:?-k needs a pattern}") && shift ;;
    *) if [[ -d tests/suites/$1 ]]; then suites+=("$1"); else fixtures+=("$1"); fi ;;
  esac
  shift
done
((${#targets[@]})) || targets=("${CROSS_TARGETS[@]}")
need_target "${targets[@]}"
[[ -z $only_install ]] || exit 0
if ((${#fixtures[@]} + ${#suites[@]} == 0)); then
  mapfile -t fixtures < <(ls tests/fixtures)
fi

# A fixture's tests run in the target's JVM. A suite's run in this machine's, and start the target's.
for target in "${targets[@]}"; do
  echo "Testing for $target"
  export TEST_TARGET=$target
  ((${#fixtures[@]} == 0)) || ./dev test "${fixtures[@]}" "${filter[@]}" || status=1
  ((${#suites[@]} == 0)) || ./dev test "${suites[@]}" "${filter[@]}" || status=1
done
exit "$status"
