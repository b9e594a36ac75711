# ./dev lint [FILE...]       Run the linters: by default, on everything

# tidy FILE: a pass is remembered by the contents of the file and of the project's headers in it.
tidy() {
  local inputs passed
  inputs=$(clang++-22 -std=c++20 -MM -MG -nostdinc -w -I. "$1" 2>/dev/null | cut -d: -f2- | tr -d \\\\)
  # shellcheck disable=SC2086 # No path in the project has a space.
  passed=$CACHE/tidy/$({ cat .clang-tidy "$1" $inputs 2>/dev/null || true; } | sha256sum | cut -c-32)
  [[ -f $passed ]] && return
  echo "clang-tidy $1"
  clang-tidy-22 -p build --quiet "$1" 2>&1 | grep -v '^[0-9]* warnings\? generated'
  ((PIPESTATUS[0] == 0)) && touch "$passed"
}

lint_cpp() {
  local sources
  sources=$(own_cpp_files | grep '\.cpp$' | grep -v /support/) || return 0
  need_packages clang-tidy-22
  need_packages_of benchmarks/speed # for the headers that its sources include
  build # for the precompiled headers, which halve the time
  mkdir -p "$CACHE/tidy"
  export -f tidy
  # shellcheck disable=SC2016
  xargs -P "$(nproc)" -n 1 bash -c 'tidy "$1"' tidy <<<"$sources"
}

# [CHECKS=FLAGS] error_prone FOLDER [JAVAC_FLAG...]
error_prone() {
  local folder=$1 sources
  shift
  mapfile -t sources < <(find "$folder" -name '*.java')
  echo "Error Prone $folder"
  quick_javac "${JAVAC_EXPORTS[@]/#/-J}" -Xlint:all,-path,-processing -Werror -proc:none \
    -XDcompilePolicy=simple --should-stop=ifError=FLOW -XDaddTypeAnnotationsToSymbol=true \
    -processorpath "$(jars error-prone)" "-Xplugin:ErrorProne ${CHECKS:-}" \
    -d "build/lint/$folder" "$@" \
    "${sources[@]}"
}

touches() {
  [[ -n $(matching "^$1/.*\.java$") ]]
}

lint_plugins() {
  local common=build/lint/java/common gradle_home
  error_prone java/common || return
  error_prone java/maven-plugin/src/main -cp "$common:$(jars maven-api)" || return
  find_gradle
  [[ -n $GRADLE ]] || return 0
  gradle_home=$(dirname "$(readlink -f "$GRADLE")")/..
  # Gradle does inject into abstract classes.
  CHECKS="-Xep:JavaxInjectOnAbstractMethod:OFF -Xep:InjectOnConstructorOfAbstractClass:OFF" \
    error_prone java/gradle-plugin/src/main -Xlint:-classfile \
    -cp "$common:$gradle_home/lib/*:$gradle_home/lib/plugins/*"
}

# The tests are compiled with -Xlint:all -Werror whenever they run.
lint_java() {
  local status=0
  need_jdk
  if touches binder-runtime/src/main; then
    error_prone binder-runtime/src/main || status=1
  fi
  if touches tests/harness; then
    build runtime
    error_prone tests/harness -cp "$RUNTIME_JAR:$(jars test)" -Xlint:-classfile || status=1
  fi
  if touches tests/suites; then
    build runtime
    error_prone tests/suites -cp "$RUNTIME_JAR:$(jars test)" \
      -Xlint:-classfile,-try,-restricted,-serial tests/harness/*.java || status=1
  fi
  if touches java; then
    lint_plugins || status=1
  fi
  return "$status"
}

lint_shell() {
  local scripts
  mapfile -t scripts < <(matching '(\.sh|\.bash|^dev|^\.ci/run|^scripts/[^/.]*)$')
  ((${#scripts[@]})) || return 0
  need_packages shellcheck
  shellcheck "${scripts[@]}"
}

choose_files "$@"
failed=()
format_files check || failed+=("formatting (run ./dev format on those files)")
scripts/check-layers scripts/layers.txt || failed+=("the layers of scripts/layers.txt")
lint_shell || failed+=(shellcheck)
lint_java || failed+=("Error Prone")
lint_cpp || failed+=(clang-tidy)
((${#failed[@]} == 0)) || die "these failed: ${failed[*]}"
echo "The linters found nothing."
