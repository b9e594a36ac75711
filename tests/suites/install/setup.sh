need_packages dpkg-dev file git gpg gpg-agent unzip
need_maven
find_gradle
[[ -n $GRADLE || -z ${CI:-} ]] || die "CI must test the Gradle plugin: install Gradle 9 or micromamba"
# The tests keep out of the developer's own repository.
export MAVEN_REPOSITORY=$CACHE/test-repository
MAVEN_HOME=$(dirname "$(dirname "$(readlink -f "$(command -v mvn)")")")
export MAVEN_HOME
