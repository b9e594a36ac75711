# Installs what is missing.

export CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/cxxtract
mkdir -p "$CACHE"

die() {
  echo "dev: $*" >&2
  exit 1
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

update_apt() {
  command -v apt-get >/dev/null || return 0
  [[ -n ${apt_is_updated:-} ]] || as_root apt-get update -qq >&2 || true
  apt_is_updated=1
}

# need_packages PACKAGE...
need_packages() {
  (($#)) || return 0
  if ! command -v dpkg-query >/dev/null; then
    echo "Without apt, see to it that you have the equivalents of: $*" >&2
    return
  fi
  local installed package missing=()
  installed=$(dpkg-query -W -f ' ${Package}=${db:Status-Status} ' "$@" 2>/dev/null || true)
  for package; do
    [[ $installed == *" $package=installed "* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing with apt: ${missing[*]}" >&2
  update_apt
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
    -o DPkg::Lock::Timeout=900 "${missing[@]}" >/dev/null || die "apt could not install ${missing[*]}"
}

# need_packages_of FOLDER...: those that each folder lists in its file `packages`.
need_packages_of() {
  local folder packages=() words
  for folder; do
    [[ -f $folder/packages ]] || continue
    read -ra words -d '' <"$folder/packages" || true
    packages+=("${words[@]}")
  done
  need_packages "${packages[@]}"
}

# need_from_conda FOLDER SPEC [FLAG...]: installs into the cache.
need_from_conda() {
  echo "Installing $2 from conda-forge in $CACHE/$1" >&2
  micromamba create -q -y -p "$CACHE/$1" -c conda-forge "${@:2}" >&2
}

# Sets JAVA_HOME and PATH.
need_jdk() {
  if ! scripts/find-jdk >/dev/null; then
    update_apt
    if apt-cache show openjdk-25-jdk-headless &>/dev/null; then
      need_packages openjdk-25-jdk-headless
    elif command -v micromamba >/dev/null; then
      need_from_conda jdk openjdk=25
    fi
  fi
  JAVA_HOME=$(scripts/find-jdk) ||
    die "install a JDK 25 or newer, such as Eclipse Temurin, and set JAVA_HOME to it"
  export JAVA_HOME PATH=$JAVA_HOME/bin:$PATH
}

need_maven() {
  need_jdk
  command -v mvn >/dev/null || need_packages maven
  export MAVEN_OPTS="${MAVEN_OPTS:-} -XX:TieredStopAtLevel=1 -XX:+UseSerialGC \
    --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow"
}

# Sets GRADLE to a Gradle 9 or newer, or to nothing where there is none to be had.
find_gradle() {
  local cached=$CACHE/gradle/bin/gradle
  need_jdk
  export GRADLE=$cached
  [[ -x $cached ]] && return
  if GRADLE=$(command -v gradle) && "$GRADLE" --version | grep -Eq '^Gradle (9|[1-9][0-9])\.'; then
    return
  fi
  GRADLE=
  if command -v micromamba >/dev/null && need_from_conda gradle gradle=9 --no-deps; then
    GRADLE=$cached
  fi
}

# jars PROFILE: prints that class path of scripts/jars/pom.xml. Maven runs only the first time.
jars() {
  local list paths
  list=$CACHE/$1-$(sha256sum <scripts/jars/pom.xml | cut -c-16).classpath
  if [[ -f $list ]] && IFS=: read -ra paths <<<"$(<"$list")" && ls "${paths[@]}" &>/dev/null; then
    cat "$list"
    return
  fi
  need_maven
  echo "Fetching the JARs for $1 with Maven" >&2
  mvn -B -q -f scripts/jars/pom.xml -P "$1" dependency:build-classpath \
    "-Dmdep.outputFile=$list.$$" >&2
  mv "$list.$$" "$list"
  cat "$list"
}
