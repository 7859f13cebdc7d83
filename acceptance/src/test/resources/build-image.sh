# Builds the Dockerfile in the current folder as the image "game". $1 is an empty folder to work in.
#
# A test pulls nothing from a registry, so this machine's programs stand in for the two base images.
set -euo pipefail
base=$1

mkdir -p "$base"/usr/{bin,lib,lib64} "$base"/{dev,etc,proc}
mkdir -m 1777 "$base/tmp"
ln -s usr/bin usr/lib usr/lib64 "$base"
modules=$(grep -oP '^jlink .*--add-modules \K\S+' "$(dirname "$SGS")/../docs/reference/running.md")
"$JAVA_HOME/bin/jlink" --output "$base/opt/java" --add-modules "$modules"
cp -L /bin/sh /bin/bash "$base/usr/bin"
# RocksDB's library also needs these, which are not all among Java's own.
others=$(/sbin/ldconfig -p | awk '$1 ~ /^lib(pthread|dl|rt|stdc\+\+|gcc_s)\.so\./ { print $NF }')
for library in $others $(ldd /bin/bash "$base"/opt/java/lib/{*,server/libjvm}.so | grep -oP '\s\K/(usr/)?lib\S+' | sort -u); do
  install -D "$library" "$base$library"
done
cp -r --parents /usr/lib/locale/C.utf8 "$base"
chmod -R a+rX "$base"

container=$(buildah from scratch)
buildah add --quiet "$container" "$base" /
buildah config --env PATH=/opt/java/bin:/usr/bin "$container"
buildah commit --quiet "$container" docker.io/library/eclipse-temurin:17-jre

# Maven and the JDK are mounted for the build alone, so the finished image cannot lean on them.
maven=$(dirname "$(dirname "$(readlink -f "$(command -v mvn)")")")
buildah config --env "PATH=$maven/bin:/usr/bin" --env "JAVA_HOME=$JAVA_HOME" \
  --env "MAVEN_OPTS=$MAVEN_OPTS -Duser.home=/home/builder" "$container"
buildah commit --quiet --rm "$container" docker.io/library/maven:3-eclipse-temurin-17
mounts=(--volume "$HOME/.m2:/home/builder/.m2")
for folder in /usr /etc "$JAVA_HOME" "$maven"; do
  mounts+=(--volume "$folder:$folder:ro")
done

# Docker's format keeps the health check, which OCI's drops.
buildah build --format docker --pull-never "${mounts[@]}" --tag game .
