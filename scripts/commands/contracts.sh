# ./dev contracts            Score what the tool says is kept and owned against labels and GLib's data
build
work=build/benchmarks/contracts
mkdir -p "$work"
while IFS='|' read -r name packages arguments; do
  name=${name// /}
  [[ $name != '#'* ]] || continue
  read -ra packages <<<"$packages"
  read -ra arguments <<<"$arguments"
  need_packages "${packages[@]}" </dev/null
  "$TOOL" "${arguments[@]}" -q -t scored -o "$work/$name"
done <benchmarks/contracts/libraries.txt
quick_java -cp "$(jars test)" benchmarks/contracts/Score.java "$work" \
  benchmarks/contracts/labels.tsv /usr/share/gir-1.0/GLib-2.0.gir
