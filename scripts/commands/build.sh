# ./dev build [TARGET...]    Build build/bin/cxxtract
build "$@"
