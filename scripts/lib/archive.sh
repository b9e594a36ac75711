# Makes the archive: the tool with the Clang, lld and libraries that it needs.

# Every machine that can compile C++ has these, and its own must be used.
SYSTEM_LIBRARIES='^(linux-vdso|ld-linux.*|lib(c|m|dl|pthread|rt|stdc\+\+|gcc_s))\.so'

# carry FILE PLACE: copies a file of a Debian package, and notes the package.
carry() {
  local file
  file=$(realpath "$1")
  install -D "$file" "$2"
  # dpkg knows some files by their paths from before /lib was merged into /usr.
  { dpkg -S "$file" 2>/dev/null || dpkg -S "${file#/usr}"; } | cut -d: -f1 >>"$carried_packages"
}

# carry_llvm FOLDER
carry_llvm() {
  local llvm own=$1/lib/cxxtract name file
  llvm=$(llvm-config-22 --prefix)
  for name in clang clang++ ld.lld llvm-objcopy; do
    carry "$llvm/bin/$name" "$own/bin/$name"
  done
  while read -r name file; do
    [[ $name =~ $SYSTEM_LIBRARIES ]] || carry "$file" "$own/lib/$name"
  done < <(ldd "$TOOL" "$llvm"/bin/{clang,ld.lld,llvm-objcopy} | awk '$2 == "=>" && !seen[$1]++ {print $1, $3}')
  # Other packages put headers there too, so this takes only Clang's.
  dpkg -L libclang-common-22-dev | grep "^$llvm/lib/clang/22/include/" | sed "s|^$llvm/||" |
    tar -C "$llvm" -c --no-recursion --dereference -T - | tar -C "$own" -x
  echo libclang-common-22-dev >>"$carried_packages"

  # An RPATH, unlike a RUNPATH, wins over the LD_LIBRARY_PATH that a user sets for their library.
  # shellcheck disable=SC2016
  {
    patchelf --force-rpath --set-rpath '$ORIGIN/../lib/cxxtract/lib' "$1/bin/cxxtract"
    patchelf --force-rpath --set-rpath '$ORIGIN/../lib' "$own"/bin/* "$own"/lib/*.so*
  }
}

# carry_licences FOLDER
carry_licences() {
  local licences=$1/share/doc/cxxtract/licenses packages package
  # The last two are compiled into the tool.
  mapfile -t packages < <(sort -u "$carried_packages" && printf '%s\n' libcli11-dev nlohmann-json3-dev)
  for package in "${packages[@]}"; do
    install -Dm644 "/usr/share/doc/$package/copyright" "$licences/$package.txt"
  done
  cp -rL /usr/share/common-licenses "$licences"
  {
    echo "This archive holds parts of these Debian packages, with only their search paths changed."
    echo "Each has its licence in this folder. Debian has its source, under the name in brackets."
    # shellcheck disable=SC2016
    dpkg-query -W -f '\n${Package} (${source:Package} ${source:Version})' "${packages[@]}" | sort -u
  } >"$licences/README"
}

# Sets ARCHIVE. It is made again only if something in it has changed.
make_archive() {
  local stage=$PWD/build/dist/stage carried_packages=$PWD/build/dist/packages
  command -v dpkg >/dev/null || die "the archive is made on Debian, whose packages give the licences"
  build
  ARCHIVE=$PWD/build/dist/$("$TOOL" --version | tr ' ' -)-linux-x86_64.zip
  if [[ -f $ARCHIVE && -z $(find "$TOOL" "$RUNTIME_JAR" stubgen/support cmake cli/shell docs \
    scripts/lib/archive.sh -newer "$ARCHIVE") ]]; then
    return
  fi
  need_packages patchelf zip
  rm -rf build/dist
  cmake --install build --strip --prefix "$stage" >/dev/null
  carry_llvm "$stage"
  carry_licences "$stage"
  (cd "$stage" && zip -qrX ../draft.zip .)
  mv build/dist/draft.zip "$ARCHIVE"
  rm -rf "$stage" "$carried_packages"
}
