# ./dev example NAME         Bind and run examples/NAME
if [[ ! -f examples/${1:-}/args ]]; then
  die "name an example: $(dirname examples/*/args | xargs basename -a | xargs)"
fi
example=$PWD/examples/$1
work=$PWD/build/examples/$1
need_packages_of "$example"
build
input=$example
if [[ -f $example/generate.sh ]]; then
  input=$work/input
  mkdir -p "$input"
  (cd "$input" && cp "$example"/* . && bash generate.sh) >&2
fi
(cd "$input" && "$TOOL" @args --output "$work/out") >&2
# What the program writes goes to a new folder each time.
rm -rf "$work/run"
mkdir "$work/run"
cd "$work/run" || exit
java --enable-native-access=ALL-UNNAMED -Dstdout.encoding=UTF-8 -cp "$work/out/*" "$example/Main.java"
