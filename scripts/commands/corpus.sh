# ./dev corpus [NAME...]     Bind real libraries with no configuration, and print how much is usable
need_packages time
build
class_path=$(jars test)
status=0
echo '| Library | Functions | Closed | Bound | Usable | Share | Seconds | Peak MiB |'
echo '|---|--:|--:|--:|--:|--:|--:|--:|'
while IFS='|' read -r name least packages arguments; do
  name=${name// /}
  [[ $name != '#'* && ($# == 0 || " $* " == *" $name "*) ]] || continue
  read -ra packages <<<"$packages"
  read -ra arguments <<<"$arguments"
  need_packages "${packages[@]}" </dev/null
  work=build/corpus/$name
  rm -rf "$work"
  mkdir -p "$work"
  if ! command time -f '%e %M' -o "$work/time" "$TOOL" "${arguments[@]}" -t corpus -o "$work/out" \
    &>"$work/log"; then
    tail -n 20 "$work/log" >&2
    status=1
    continue
  fi
  read -r seconds memory <"$work/time"
  quick_java --enable-native-access=ALL-UNNAMED -cp "$work/out/*:$class_path" \
    benchmarks/corpus/Coverage.java "$name" "$least" "$work/out" "$seconds" "$memory" || status=1
done <benchmarks/corpus/libraries.txt
exit "$status"
