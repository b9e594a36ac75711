# ./dev install [PREFIX]     Install the tool, and put it, the runtime and the plugins in the Maven repository
# ./dev install --tool-only [PREFIX]
# MAVEN_REPOSITORY names another repository than the local one.
tool_only=
[[ ${1:-} != --tool-only ]] || { tool_only=1 && shift; }
prefix=$HOME/.local
[[ ! -w /usr/local/bin ]] || prefix=/usr/local
[[ -z ${1:-} ]] || prefix=$(cd "$OLDPWD" && realpath -m "$1")
repository=(${MAVEN_REPOSITORY:+"-Dmaven.repo.local=$MAVEN_REPOSITORY"})

build
cmake --install build --prefix "$prefix" >/dev/null
echo "Installed $prefix/bin/cxxtract"
[[ :$PATH: == *":$prefix/bin:"* ]] || echo "Add $prefix/bin to PATH."
[[ -z $tool_only ]] || exit 0

need_maven
if command -v dpkg >/dev/null; then
  make_archive
  mvn -B -q "${repository[@]}" install
else
  mvn -B -q "${repository[@]}" -pl '!java/tool' install
  echo "The archive is made only on Debian, so set cxxtract.executable=cxxtract in your builds."
fi
echo "Installed org.cxxtract:cxxtract-runtime and org.cxxtract:cxxtract-maven-plugin"

find_gradle
if [[ -n $GRADLE ]]; then
  "$GRADLE" -q --no-daemon -p java/gradle-plugin "${repository[@]}" publishToMavenLocal
  echo "Installed the Gradle plugin org.cxxtract"
else
  echo "Skipped the Gradle plugin, which needs Gradle 9 or newer on PATH."
fi
