# The game's image. docs/deploying.md in SGS puts it online.

FROM maven:3-eclipse-temurin-17 AS build
WORKDIR /game
# The server comes first, so that a change to the game leaves its layer as it is.
COPY sgs sgs
RUN --mount=type=cache,target=/root/.m2 mvn --batch-mode --quiet --file sgs/server.xml package
COPY . .
RUN --mount=type=cache,target=/root/.m2 mvn --batch-mode --quiet -Dmaven.test.skip package
# The server's user does not own these files, and must read them whatever the builder's umask was.
RUN chmod -R a+rX .

FROM eclipse-temurin:17-jre
RUN mkdir /data /backups && chown 10001:10001 /data /backups
WORKDIR /game
COPY --from=build /game/target/server server
COPY --from=build /game/sgs/jvm.options /game/app.properties ./
COPY --from=build /game/web web
COPY --from=build /game/target/lib target/lib

USER 10001:10001
ENV LC_ALL=C.UTF-8 SGS_APP_ROOT=/data SGS_BACKUP_FOLDER=/backups SGS_ADMIN_PORT=8081
VOLUME /data /backups
# Whoever reaches a published port may log in under any name, until sgs.app.authenticators is set.
ENV SGS_NET_ADDRESS=0.0.0.0
EXPOSE 8080 62964

# Bash asks by itself, so the base image needs no curl.
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
  CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/$SGS_ADMIN_PORT && printf 'GET /health HTTP/1.0\\r\\n\\r\\n' >&3 && read -r _ status _ <&3 && [ $status = 200 ]"]

# No shell comes between, so SIGTERM reaches Java. The heap's share of the container's memory leaves
# at least 160 MiB for the JVM itself and RocksDB. An -Xmx in JDK_JAVA_OPTIONS wins over it.
ENTRYPOINT ["java", "@jvm.options", "-XX:MaxRAMPercentage=55", "-cp", "server/*", "io.sgs.launcher.Main"]
CMD ["run", "app.properties"]
