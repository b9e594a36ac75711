# ./dev scale [POINTS...]    Measure the tool's time and memory on headers of growing size
(($#)) || set -- 5000 10000 20000 50000
need_packages time
build

# header UNITS: each unit is 20 API points, the compiler's own members included.
header() {
  local i
  echo '#include <string>'
  for ((i = 0; i < $1; i++)); do
    cat <<UNIT
enum class Mode$i { off, on };
struct Part$i {
  explicit Part$i(int size) : size(size) {}
  int size;
  double weight = 1;
  Mode$i mode = Mode$i::on;
  std::string name() const { return std::to_string(size); }
  double density() const { return weight / size; }
  void grow(int by) { size += by; }
  void grow(const Part$i& other) { size += other.size; }
};
inline int sizeOf$i(const Part$i& part) { return part.size; }
inline Part$i larger$i(Part$i a, Part$i b) { return a.size < b.size ? b : a; }
inline int count$i = 0;
constexpr int limit$i = $i;
constexpr double ratio$i = 0.5;
constexpr const char* label$i = "part";
UNIT
  done
}

echo '| API points | Bound | Seconds | CPU seconds | Peak MiB |'
echo '|--:|--:|--:|--:|--:|'
for points; do
  [[ $points =~ ^[0-9]+$ ]] || die "'$points' is not a number of API points"
  work=build/benchmarks/scale/$points
  rm -rf "$work"
  mkdir -p "$work"
  header $((points / 20)) >"$work/scale.hpp"
  command time -f '%e %U %S %M' -o "$work/time" "$TOOL" "$work/scale.hpp" -o "$work/out" \
    &>"$work/log" || die "$(tail -n 20 "$work/log")"
  echo 'void main() { org.cxxtract.Binder.verify(scale.Globals.class); }' >"$work/Verify.java"
  quick_java --enable-native-access=ALL-UNNAMED -cp "$work/out/*" "$work/Verify.java"
  read -r bound all < <(sed -En 's/,//g; s/^Bound ([0-9]+) of ([0-9]+) .*/\1 \2/p' "$work/log")
  awk -v counts="$all | $bound" \
    '{ printf "| %s | %.0f | %.0f | %.0f |\n", counts, $1, $2 + $3, $4 / 1024 }' "$work/time"
done
