# ./dev format [FILE...]     Format C++ and Java: by default, what has not been pushed
if (($# == 0)); then
  base=$(git merge-base HEAD '@{upstream}' 2>/dev/null || echo HEAD)
  mapfile -td '' changed < <(git diff -z --name-only "$base" && git ls-files -z -o --exclude-standard)
  ((${#changed[@]})) || exit 0
  set -- "${changed[@]}"
fi
choose_files "$@"
format_files write
