# ./dev test [NAME...]       Run all tests, or those of a fixture, suite or stage; -k REGEX picks tests
# tests/README.md describes the folders. `./dev cross` sets TEST_TARGET to another platform.

# Fills `stages`, `fixtures` and `folders` (those of Java tests).
choose_tests() {
  local name folder found candidates
  for name; do
    found=
    candidates=(tests/{unit,fixtures,suites}/"$name"/)
    case $name in
      all) candidates=(tests/{unit,fixtures,suites}/*/ binder-runtime/src/test/) ;;
      runtime) candidates=(binder-runtime/src/test/) ;;
    esac
    for folder in "${candidates[@]}"; do
      [[ -d $folder ]] || continue
      found=1
      case $folder in
        tests/unit/*) stages+=("$(basename "$folder")") && continue ;;
        tests/fixtures/*) fixtures+=("$(basename "$folder")") ;;
      esac
      folders+=("${folder%/}")
    done
    [[ -n $found ]] || die "there is no '$name' in tests/unit, tests/fixtures or tests/suites"
  done
}

# Takes what the target cannot run out of `fixtures` and `folders`, or else out of `filter`.
apply_exclusions() {
  local exclusions name reason patterns=''
  exclusions=$(exclusions_of "$TEST_TARGET")
  while read -r name reason; do
    [[ " ${fixtures[*]} " == *" ${name%%/*} "* ]] || continue
    echo "Excluded $name: $reason"
    case $name in
      */*'#'*) name=${name/'#'/\\].*:} && patterns+="|:${name/\//.}\\(" ;;
      */*) patterns+="|:${name/\//.}\\]" ;;
      *) drop_fixture "$name" ;;
    esac
  done <<<"$exclusions"
  [[ -z $patterns ]] || filter="^(?!.*(${patterns#|})).*($filter)"
}

drop_fixture() {
  mapfile -t fixtures < <(printf '%s\n' "${fixtures[@]}" | grep -vFx "$1")
  mapfile -t folders < <(printf '%s\n' "${folders[@]}" | grep -vFx "tests/fixtures/$1")
}

# build_library SOURCE FOLDER: by GCC, like the libraries that users bind.
build_library() {
  local compiler=("$(gcc_for "$TEST_TARGET" g++)" -std=c++20) flags name=${1%.*} system=linux
  local library=$2/$name.so naming=("-Wl,-soname,$name.so")
  if [[ $TEST_TARGET == windows-* ]]; then
    system=windows library=$2/${name#lib}.dll naming=()
  fi
  [[ -f $library && -z $(find . -newer "$library" -type f ! -name '*.java') ]] && return
  [[ $1 == *.c ]] && compiler=("$(gcc_for "$TEST_TARGET" gcc)")
  read -ra flags -d '' < <(sed -En "s|^// flags( on $system)?:||p" "$1")
  [[ " ${flags[*]} " != *' -stdlib=libc++ '* ]] || compiler[0]=clang++-22
  "${compiler[@]}" -O1 -g -shared -fPIC -I. -L"$2" "${naming[@]}" "$1" "${flags[@]}" -o "$library"
}

# bind_fixture NAME: leaves the file `failed` in its folder of the build if it cannot.
bind_fixture() {
  local work=$BOUND/$1 source
  mkdir -p "$work/lib"
  touch "$work/failed"
  cd "tests/fixtures/$1" || return
  for source in lib*.{c,cpp}; do
    [[ ! -f $source ]] || build_library "$source" "$work/lib" || return 0
  done
  if "$TOOL" ${TEST_TARGET:+--target "$TEST_TARGET"} -t "$1" -L "$work/lib" \
    --output "$work/out" @args &>"$work/log"; then
    rm "$work/failed"
  else
    echo "FAILED to bind tests/fixtures/$1:"$'\n'"$(head -n 60 "$work/log")"
  fi
}

# Adds the JARs to `class_path`, and drops from `folders` what did not bind.
bind_fixtures() {
  ((${#fixtures[@]})) || return 0
  echo "Binding ${fixtures[*]}"
  export -f bind_fixture build_library gcc_for
  # shellcheck disable=SC2016
  printf '%s\n' "${fixtures[@]}" | xargs -P "$(nproc)" -n 1 bash -c 'bind_fixture "$1"' bind
  local name jar
  for name in "${fixtures[@]}"; do
    if [[ -f $BOUND/$name/failed ]]; then
      ((++failures))
      drop_fixture "$name"
      continue
    fi
    for jar in {"$BOUND/$name/out","$PWD/tests/fixtures/$name/stored"}/*.jar; do
      [[ $jar == */cxxtract-runtime.jar ]] || class_path+=:$jar
    done
  done
}

# compile_tests CLASSES: unless the same sources were compiled against the same JARs.
compile_tests() {
  local sources paths stamp
  mapfile -t sources < <(find tests/harness "${folders[@]}" -name '*.java' | sort)
  IFS=: read -ra paths <<<"$class_path"
  stamp=$(cksum "${sources[@]}" "${paths[@]}")
  [[ -f $1/stamp && $(<"$1/stamp") == "$stamp" ]] && return
  rm -rf "$1"
  quick_javac -g -parameters -proc:none -Xlint:all,-try,-restricted,-classfile,-serial -Werror \
    -cp "$class_path" -d "$1" "${sources[@]}"
  echo "$stamp" >"$1/stamp"
}

run_java_tests() {
  local class_path classes java=(java) root=$PWD
  classes=$PWD/build/test-classes/$(cksum <<<"$TEST_TARGET${folders[*]}" | cut -d' ' -f1)
  class_path=$RUNTIME_JAR:$(jars test)
  bind_fixtures
  compile_tests "$classes"
  class_path=$classes:$class_path
  if [[ -n $TEST_TARGET ]] && ((${#fixtures[@]})); then
    java=(scripts/run-on "$TEST_TARGET" java)
    if [[ $TEST_TARGET == windows-* ]]; then
      # Wine has this machine's files on drive Z. A DLL does not record where those it needs are.
      root=Z:$root classes=Z:$classes class_path=Z:${class_path//:/;Z:}
      WINEPATH=$(printf "Z:$BOUND/%s/lib;" "${fixtures[@]}" | tr / '\134')
      export WINEPATH
    fi
  fi
  LD_PRELOAD=${TEST_PRELOAD:-} "${java[@]}" -ea --enable-native-access=ALL-UNNAMED \
    -XX:ErrorFile=build/hs_err_pid%p.log -Dcxxtract.root="$root" -Dharness.filter="$filter" \
    -cp "$class_path" harness.Runner "$classes" "$failures"
}

export LC_ALL=C.UTF-8 TEST_TARGET=${TEST_TARGET:-}
export BOUND=$PWD/build/${TEST_TARGET:+cross/$TEST_TARGET/}fixtures
filter='' names=() stages=() fixtures=() folders=() failures=0
while (($#)); do
  if [[ $1 == -k ]]; then filter=${2:?-k needs a pattern} && shift; else names+=("$1"); fi
  shift
done
choose_tests "${names[@]:-all}"
[[ -z $TEST_TARGET ]] || apply_exclusions
need_packages_of "${folders[@]}" "${stages[@]/#/tests/unit/}"
for folder in "${folders[@]}"; do
  # shellcheck source=/dev/null
  [[ ! -f $folder/setup.sh ]] || source "$folder/setup.sh"
done

targets=("${stages[@]/%/_tests}")
case ${folders[*]} in
  '') ;;
  binder-runtime/src/test) targets+=(runtime) ;;
  *) targets+=(cxxtract) ;;
esac
build "${targets[@]}"

if ((${#stages[@]})); then
  GTEST_BRIEF=1 GTEST_FILTER="*$filter*" ctest --test-dir build -j "$(nproc)" --output-on-failure \
    -R "^($(IFS='|' && echo "${stages[*]}"))$" || ((++failures))
fi
if ((${#folders[@]})); then run_java_tests; else ((failures == 0)); fi
