# Chooses the files to format or lint.

# choose_files [FILE_OR_FOLDER...]: fills the array `files`; by default, with the whole project.
choose_files() {
  local file
  files=()
  while IFS= read -rd '' file; do
    [[ ! -f $file || $file == tests/golden/*/expected/* ]] || files+=("$file")
  done < <(git ls-files -z --cached --others --exclude-standard -- "$@")
}

# matching REGEX [EXCLUDED_REGEX]: prints those of `files`, one to a line.
matching() {
  printf '%s\n' "${files[@]}" | grep -E "$1" | grep -Ev "${2:-^$}" || true
}

# Test inputs and examples stand for other people's code, and keep their own style.
own_cpp_files() {
  matching '\.(h|c|cpp)$' '^(tests/(fixtures|golden|suites)|examples|java)/'
}

# format_files check|write
format_files() {
  local cpp java status=0 cpp_flags=(-i) java_flags=(--replace)
  if [[ $1 == check ]]; then
    cpp_flags=(--dry-run --Werror)
    java_flags=(--dry-run --set-exit-if-changed)
  fi
  mapfile -t cpp < <(own_cpp_files)
  mapfile -t java < <(matching '\.java$')
  if ((${#cpp[@]})); then
    need_packages clang-format-22
    clang-format-22 "${cpp_flags[@]}" "${cpp[@]}" || status=1
  fi
  if ((${#java[@]})); then
    need_jdk
    quick_java "${JAVAC_EXPORTS[@]}" -cp "$(jars format)" com.google.googlejavaformat.java.Main \
      "${java_flags[@]}" "${java[@]}" || status=1
  fi
  return "$status"
}

# google-java-format and Error Prone are built on javac's internals.
JAVAC_EXPORTS=(
  --add-exports=jdk.compiler/com.sun.tools.javac.{api,file,main,model,parser,processing,tree,util}"=ALL-UNNAMED"
  --add-opens=jdk.compiler/com.sun.tools.javac.{code,comp}"=ALL-UNNAMED"
)
