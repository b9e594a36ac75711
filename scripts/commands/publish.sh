# ./dev publish URL          Deploy the tool, the runtime and both plugins to a Maven repository
# docs/releasing.md says how to give credentials and a key. MAVEN_REPOSITORY names another local
# repository.
url=${1:-}
[[ $url =~ ^(file|https?): ]] || die "publish needs a repository's URL, such as file:///tmp/repository"
staging=$PWD/build/publish
maven=(mvn -B -q ${MAVEN_REPOSITORY:+"-Dmaven.repo.local=$MAVEN_REPOSITORY"})

# upload POM: with the files beside it.
upload() {
  local stem=${1%.pom} main=$1 file rest files='' types='' classifiers='' flags=()
  local goal=org.apache.maven.plugins:maven-deploy-plugin:3.1.4:deploy-file
  if [[ -n ${SIGNING_KEY:-} ]]; then
    goal=org.apache.maven.plugins:maven-gpg-plugin:3.2.8:sign-and-deploy-file
    flags=("-Dgpg.keyname=$SIGNING_KEY")
  fi
  [[ ! -f $stem.jar ]] || main=$stem.jar
  for file in "$stem"-*.{jar,zip}; do
    rest=${file#"$stem"-}
    files+=,${file#"$staging"/} classifiers+=,${rest%.*} types+=,${rest##*.}
  done
  [[ -z $files ]] || flags+=("-Dfiles=${files:1}" "-Dclassifiers=${classifiers:1}" "-Dtypes=${types:1}")
  (cd "$staging" && "${maven[@]}" "$goal" "-Durl=$url" -DrepositoryId=cxxtract "-DpomFile=$1" \
    "-Dfile=$main" "-Dpackaging=${main##*.}" "${flags[@]}")
  echo "Published ${stem##*/}"
}

need_maven
find_gradle
[[ -n $GRADLE ]] || die "the Gradle plugin needs Gradle 9 or newer on PATH"
make_archive

# Everything is built before anything is sent, and one program signs and sends it all.
rm -rf "$staging"
"${maven[@]}" -P publish -Dmaven.install.skip deploy "-DaltDeploymentRepository=staging::file://$staging"
"$GRADLE" -q --no-daemon -p java/gradle-plugin publishAllPublicationsToStagingRepository
for pom in "$staging"/org/cxxtract/*/*/*.pom; do
  upload "$pom"
done
