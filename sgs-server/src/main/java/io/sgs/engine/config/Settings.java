package io.sgs.engine.config;

import static io.sgs.engine.config.ValueType.ADDRESS;
import static io.sgs.engine.config.ValueType.CLASS_PATH;
import static io.sgs.engine.config.ValueType.FLAG;
import static io.sgs.engine.config.ValueType.PATH;
import static io.sgs.engine.config.ValueType.TEXT;
import static io.sgs.engine.config.ValueType.className;
import static io.sgs.engine.config.ValueType.classNames;
import static io.sgs.engine.config.ValueType.duration;
import static io.sgs.engine.config.ValueType.intSize;
import static io.sgs.engine.config.ValueType.integer;
import static io.sgs.engine.config.ValueType.oneOf;
import static io.sgs.engine.config.ValueType.size;

import io.sgs.engine.config.Setting.Default;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Every setting of the server. After a change here, rewrite the tables of
 * docs/reference/configuration.md:
 *
 * <pre>mvn -pl sgs-server -am test -Dtest=ConfigurationPageTest -DrewriteDocs
 *     -Dsurefire.failIfNoSpecifiedTests=false</pre>
 */
public final class Settings {
  static final String DARKSTAR_PREFIX = "com.sun.sgs.";

  private static final List<Setting<?>> ALL = new ArrayList<>();
  private static final int CORES = Runtime.getRuntime().availableProcessors();
  private static final long HEAP_BYTES = Math.min(Runtime.getRuntime().maxMemory(), 1L << 40);
  private static final ValueType<Long> BUDGET = size(1, 1L << 40);
  private static final ValueType<Long> CACHE = size(0, 1L << 40);
  private static final ValueType<Integer> BUFFER = intSize(1, 1 << 30);
  private static final ValueType<Integer> THREADS = integer(1, 4096);
  private static final ValueType<Duration> TIMEOUT =
      duration(Duration.ofMillis(1), Duration.ofDays(365));
  private static final Default QUARTER_HEAP =
      Default.computedSize(HEAP_BYTES / 4, "1/4 of the heap");
  private static final Default EIGHTH_HEAP =
      Default.computedSize(HEAP_BYTES / 8, "1/8 of the heap");
  private static final Default SIXTEENTH_HEAP =
      Default.computedSize(HEAP_BYTES / 16, "1/16 of the heap");

  public static final Setting<String> APP_NAME =
      declare("sgs.app.name", TEXT, Default.REQUIRED, "The game's name.", "app.name");
  public static final Setting<String> APP_LISTENER =
      declare(
          "sgs.app.listener",
          className(Map.of()),
          Default.REQUIRED,
          "The game's `AppListener` class.",
          "app.listener");
  public static final Setting<Path> APP_ROOT =
      declare(
          "sgs.app.root",
          PATH,
          Default.of("data"),
          "The data folder, which holds the world. It is created if missing.",
          "app.root");
  public static final Setting<List<Path>> APP_CLASSPATH =
      declare(
          "sgs.app.classpath",
          CLASS_PATH,
          Default.NONE,
          "The jars and folders that hold the game's classes and [libraries](running.md#a-games-libraries).");
  public static final String ACCOUNT_AUTHENTICATOR = "io.sgs.engine.accounts.AccountAuthenticator";
  public static final Setting<List<String>> AUTHENTICATORS =
      declare(
          "sgs.app.authenticators",
          classNames(
                  Map.of(
                      "accounts",
                      ACCOUNT_AUTHENTICATOR,
                      "password",
                      "io.sgs.engine.auth.PasswordAuthenticator",
                      "jwt",
                      "io.sgs.engine.auth.JwtAuthenticator"))
              .map(names -> names.stream().filter(name -> !name.isEmpty()).toList()),
          Default.NONE,
          "The [authenticators](authentication.md) that check logins, in order: `password`, `jwt` or an `IdentityAuthenticator` class. `accounts` must stand alone. With no authenticator, anyone may log in under any name.",
          "app.authenticators");
  public static final Setting<Optional<String>> APP_UPGRADES =
      declare(
          "sgs.app.upgrades",
          className(Map.of()).optional(),
          Default.NONE,
          "The game's `Upgrades` class, which declares [renames and migrations](upgrading.md).");
  public static final Setting<List<String>> APP_ROOMS =
      declare(
          "sgs.app.rooms",
          classNames(Map.of()),
          Default.NONE,
          "The game's room classes, for which `sgs types` writes client types.");
  public static final Setting<List<String>> SERVICES =
      declare(
          "sgs.app.services",
          classNames(Map.of()),
          Default.NONE,
          "The game's [service](services.md) classes, which start in this order.",
          "services");
  public static final Setting<List<String>> MANAGERS =
      declare(
          "sgs.app.managers",
          classNames(Map.of()),
          Default.NONE,
          "The manager class of each service in `sgs.app.services`, in the same order. An empty entry means that the service has no manager.",
          "managers");

  public static final Setting<InetAddress> NET_ADDRESS =
      declare(
          "sgs.net.address",
          ADDRESS,
          Default.of("0.0.0.0"),
          "The address that the main port listens on. The default is every interface.",
          "impl.transport.tcp.listen.address");
  public static final Setting<Integer> NET_PORT =
      declare(
          "sgs.net.port",
          integer(0, 65535),
          Default.of("62964"),
          "The main TCP port. 0 picks a free port.",
          "impl.transport.tcp.listen.port",
          "app.port");
  public static final Setting<String> NET_PROTOCOL =
      declare(
          "sgs.net.protocol",
          className(
              Map.of(
                  "darkstar",
                  "io.sgs.protocol.darkstar.DarkstarProtocol",
                  "line",
                  "io.sgs.protocol.line.LineProtocol")),
          Default.of("darkstar"),
          "The session protocol of the main port.");
  public static final Setting<String> NET_TRANSPORT =
      declare(
          "sgs.net.transport",
          oneOf("auto", "epoll", "nio"),
          Default.of("auto"),
          "How sockets are polled. `auto` uses epoll where it is available, and NIO elsewhere.");
  public static final Setting<Integer> NET_THREADS =
      declare(
          "sgs.net.threads",
          THREADS,
          Default.computed(Math.max(1, CORES / 2), "half the cores"),
          "The number of event loops, which read and write sockets.");
  public static final Setting<Integer> NET_READ_BUFFER =
      declare(
          "sgs.net.read.buffer.size",
          intSize(16, 16 << 20),
          Default.of("2 KiB"),
          "The size of the pooled buffer that a session borrows for one read. It does not limit the size of a message.",
          "impl.protocol.simple.read.buffer.size");
  public static final Setting<Duration> NET_PARTIAL_TIMEOUT =
      declare(
          "sgs.net.partial.timeout",
          TIMEOUT,
          Default.of("30 s"),
          "How long a client may take to finish sending a message, before it is dropped. Time during which the server is not reading does not count.");
  public static final Setting<Long> NET_PARTIAL_BUDGET =
      declare(
          "sgs.net.partial.budget",
          BUDGET,
          withinOffHeap(HEAP_BYTES / 8, "1/8 of the heap"),
          "The memory for all partly received messages. Above it, the clients that hold the most are dropped.");
  public static final Setting<Duration> NET_DEAD_PEER_TIMEOUT =
      declare(
          "sgs.net.dead.peer.timeout",
          TIMEOUT,
          Default.of("75 s"),
          "How long the server takes to drop a client that has [vanished](protocol.md#dead-peers) without closing its connection.");
  public static final Setting<Optional<Integer>> NET_CONNECTIONS_MAX =
      declare(
          "sgs.net.connections.max",
          integer(1, 100_000_000).optional(),
          new Default("", "what [open files](limits.md#open-files) allow"),
          "The most connections to all ports together. Further logins are told that the server is full.");
  public static final Setting<Integer> NET_CONNECTIONS_PER_ADDRESS =
      declare(
          "sgs.net.connections.per.address",
          integer(0, 100_000_000),
          Default.of("0"),
          "The most connections from one IPv4 address or IPv6 /64. Further logins from that address are refused. 0 means no limit.");
  public static final Setting<Boolean> NET_TLS =
      declare(
          "sgs.net.tls",
          FLAG,
          Default.of("false"),
          "Whether the main port uses [TLS](web.md#tls).");
  public static final Setting<Boolean> NET_PROXY =
      declare(
          "sgs.net.proxy",
          FLAG,
          Default.of("false"),
          "Whether connections to the main port begin with a balancer's [PROXY protocol](web.md#behind-a-balancer) header.");
  public static final Setting<Optional<Path>> TLS_CERTIFICATE =
      declare(
          "sgs.tls.certificate",
          PATH.optional(),
          Default.NONE,
          "The PEM file with the server's certificate, followed by its issuers' certificates. The file is read again when it changes.");
  public static final Setting<Optional<Path>> TLS_KEY =
      declare(
          "sgs.tls.key",
          PATH.optional(),
          new Default("", "the certificate's file"),
          "The PEM file with the certificate's unencrypted private key.");

  public static final Setting<Optional<Integer>> WEB_PORT =
      declare(
          "sgs.web.port",
          integer(0, 65535).optional(),
          Default.NONE,
          "The [web port](web.md), which serves WebSocket, HTTP and static files. 0 picks a free port.");
  public static final Setting<Optional<InetAddress>> WEB_ADDRESS =
      declare(
          "sgs.web.address",
          ADDRESS.optional(),
          new Default("", "as `sgs.net.address`"),
          "The address that the web port listens on.");
  public static final Setting<Boolean> WEB_TLS =
      declare(
          "sgs.web.tls", FLAG, Default.of("false"), "Whether the web port uses [TLS](web.md#tls).");
  public static final Setting<Boolean> WEB_PROXY =
      declare(
          "sgs.web.proxy",
          FLAG,
          Default.of("false"),
          "Whether connections to the web port begin with a balancer's [PROXY protocol](web.md#behind-a-balancer) header.");
  public static final Setting<Optional<Path>> WEB_STATIC =
      declare(
          "sgs.web.static",
          PATH.optional(),
          Default.NONE,
          "The folder of [static files](web.md#static-files) that the web port serves at `/`.");
  public static final Setting<List<String>> WEB_ORIGINS =
      declare(
          "sgs.web.origins",
          ValueType.of("a list such as https://example.com, or *", OriginList::parse),
          Default.NONE,
          "The [origins](web.md#origins) whose pages may connect, besides this server's own pages.");
  public static final Setting<List<AddressRange>> WEB_FORWARDED_PROXIES =
      declare(
          "sgs.web.forwarded.proxies",
          ValueType.of(
              "a list of IP addresses and ranges such as 10.0.0.0/8", AddressRange::parseList),
          Default.NONE,
          "The HTTP proxies that are trusted to report a [player's address](web.md#players-addresses) in a header.");
  public static final Setting<String> WEB_FORWARDED_HEADER =
      declare(
          "sgs.web.forwarded.header",
          oneOf("x-forwarded-for", "forwarded"),
          Default.of("x-forwarded-for"),
          "The header in which trusted proxies report a player's address. The other header is ignored, because a player can forge it.");
  public static final Setting<List<Map.Entry<String, String>>> WEB_HEADERS =
      declare(
          "sgs.web.headers",
          ValueType.of("headers such as Name: value, with | between them", HeaderList::parse),
          Default.NONE,
          "Response headers to add to static files and to the browser client's modules.");
  public static final Setting<Optional<String>> WEB_TOKEN =
      declareSecret(
          "sgs.web.token",
          "The bearer token for the [back end's routes](web.md#routes-for-a-back-end), at least 16 characters. Without a token those routes are off.");
  public static final Setting<Integer> WEB_HEADER_MAX =
      declare(
          "sgs.web.header.size.max",
          intSize(1 << 10, 1 << 20),
          Default.of("16 KiB"),
          "The largest request line, and the largest total size of a request's headers. A larger request gets status 414 or 431.");
  public static final Setting<Integer> WEB_BODY_MAX =
      declare(
          "sgs.web.body.size.max",
          intSize(64 << 10, 64 << 20),
          Default.of("256 KiB"),
          "The largest request body or WebSocket frame. A larger body gets status 413, and a larger frame close code 1009.");
  public static final Setting<Integer> WEB_LINKS_MAX =
      declare(
          "sgs.web.links.max",
          integer(0, 10_000_000),
          Default.of("100000"),
          "The most clients that may use event streams or polling at once. Further clients get status 503.");

  public static final Setting<Optional<Integer>> WEBTRANSPORT_PORT =
      declare(
          "sgs.webtransport.port",
          integer(0, 65535).optional(),
          Default.NONE,
          "The UDP port for [WebTransport](web.md#webtransport), on the web port's address. 0 takes the web port's number if that is free, and otherwise any free port.");

  public static final Setting<Duration> LOGIN_TIMEOUT =
      declare(
          "sgs.login.timeout",
          TIMEOUT,
          Default.of("10 s"),
          "How long a new connection may take to send its login, before it is closed. The wait for the server's answer does not count.");
  public static final Setting<Integer> LOGIN_THREADS =
      declare(
          "sgs.login.threads",
          THREADS,
          Default.of("8"),
          "The number of threads that run authenticators.");
  public static final Setting<Integer> LOGIN_QUEUE =
      declare(
          "sgs.login.queue.max",
          integer(1, 10_000_000),
          Default.of("50000"),
          "The most logins that may wait for an authenticator. Further logins are told that the server is busy.");
  public static final Setting<Boolean> LOGIN_REPLACES =
      declare(
          "sgs.login.replace",
          FLAG,
          Default.of("false"),
          "Whether a player's second login replaces their first session. With `false`, the second login is refused.",
          "impl.service.session.allow.new.login");

  public static final Setting<Boolean> PASSWORD_REGISTER =
      declare(
          "sgs.auth.password.register",
          FLAG,
          Default.of("false"),
          "Whether the first login under a new name creates its account.");
  public static final Setting<Integer> PASSWORD_MIN_LENGTH =
      declare(
          "sgs.auth.password.length.min",
          integer(0, 1024),
          Default.of("8"),
          "The minimum length of a new password, in characters.");
  public static final Setting<Integer> PASSWORD_MEMORY =
      declare(
          "sgs.auth.password.hash.memory",
          intSize(8 << 10, 1 << 30),
          Default.of("7 MiB"),
          "The heap memory that one Argon2id password hash uses.");
  public static final Setting<Integer> PASSWORD_PASSES =
      declare(
          "sgs.auth.password.hash.passes",
          integer(1, 100),
          Default.of("5"),
          "The number of passes that Argon2id makes over its memory.");
  public static final Setting<Integer> PASSWORD_THREADS =
      declare(
          "sgs.auth.password.hash.threads",
          THREADS,
          Default.computed(Math.max(1, CORES / 2), "half the cores"),
          "The most logins whose passwords are hashed at once, further limited to what fits in 1/8 of the heap. Other logins wait.");
  public static final Setting<Integer> PASSWORD_ADDRESS_FAILURES =
      declare(
          "sgs.auth.password.failures.per.address",
          integer(1, 1_000_000),
          Default.of("30"),
          "The most [wrong passwords](authentication.md#guessing) a minute from one address. Above it, only names that have logged in from that address before may try.");
  public static final Setting<Integer> GUESTS_PER_ADDRESS =
      declare(
          "sgs.auth.guests.per.address",
          integer(0, 1_000_000_000),
          Default.of("100"),
          "The most guest [accounts](accounts.md) that one address may create in an hour. 0 allows no guests.");

  public static final Setting<Optional<String>> JWT_SECRET =
      declareSecret(
          "sgs.auth.jwt.secret",
          "The shared secret that signs [JSON Web Tokens](authentication.md#json-web-tokens), at least 32 bytes in UTF-8.");
  public static final Setting<Optional<String>> JWT_KEYS_URL =
      declare(
          "sgs.auth.jwt.jwks.url",
          TEXT.optional(),
          Default.NONE,
          "The https URL of the token issuer's key set, as an alternative to a secret.");
  public static final Setting<Optional<Path>> JWT_KEYS_FILE =
      declare(
          "sgs.auth.jwt.jwks.file",
          PATH.optional(),
          Default.NONE,
          "A file that holds the token issuer's key set, as an alternative to a secret.");
  public static final Setting<Optional<String>> JWT_ISSUER =
      declare(
          "sgs.auth.jwt.issuer",
          TEXT.optional(),
          Default.NONE,
          "The value that a token's `iss` claim must have. The `jwt` authenticator needs at least one issuer.");
  public static final Setting<Optional<String>> JWT_AUDIENCE =
      declare(
          "sgs.auth.jwt.audience",
          TEXT.optional(),
          Default.NONE,
          "The accepted audiences, separated by commas. A token's `aud` claim must include one of them.");
  public static final Setting<Boolean> JWT_AUDIENCE_REQUIRED =
      declare(
          "sgs.auth.jwt.audience.required",
          FLAG,
          Default.of("true"),
          "Whether a token with no `aud` claim is refused.");
  public static final Setting<String> JWT_NAME_CLAIM =
      declare(
          "sgs.auth.jwt.name.claim",
          TEXT,
          Default.of("sub"),
          "The claim of a token that holds the player's name.");
  public static final Setting<Duration> JWT_CLOCK_SKEW =
      declare(
          "sgs.auth.jwt.clock.skew",
          duration(Duration.ZERO, Duration.ofHours(1)),
          Default.of("30 s"),
          "How far a token issuer's clock may differ from this server's clock.");

  public static final Setting<Integer> RATE_MESSAGES =
      declare(
          "sgs.session.rate.messages",
          integer(0, 10_000_000),
          Default.of("100000"),
          "The most messages a second from one client. The server reads from a faster client more slowly, and loses no reliable message. 0 means no limit.");
  public static final Setting<Long> RATE_BYTES =
      declare(
          "sgs.session.rate.bytes",
          size(0, 1L << 32),
          Default.of("64 MiB"),
          "The most bytes of messages a second from one client. The server reads from a faster client more slowly. 0 means no limit.");
  public static final Setting<Integer> INBOX_SIZE =
      declare(
          "sgs.session.inbox.size",
          BUFFER,
          Default.of("128 KiB"),
          "The size of one client's inbox, which holds messages that wait to be handled. While the inbox is full, the server stops reading from that client.");
  public static final Setting<Long> INBOX_BUDGET =
      declare(
          "sgs.session.inbox.budget",
          BUDGET,
          SIXTEENTH_HEAP,
          "The memory for all inboxes together. Above it, the server stops reading from any client that sends.");
  public static final Setting<Integer> OUTBOX_SIZE =
      declare(
          "sgs.session.outbox.size",
          BUFFER,
          Default.of("1 MiB"),
          "The size of one client's outbox, which holds messages that the client has not read yet. Above it, unreliable messages are discarded.");
  public static final Setting<Duration> OUTBOX_GRACE =
      declare(
          "sgs.session.outbox.grace",
          duration(Duration.ZERO, Duration.ofDays(365)),
          Default.of("10 s"),
          "How long a client's outbox may stay over `sgs.session.outbox.size` before the client is dropped.");
  public static final Setting<Long> OUTBOX_BUDGET =
      declare(
          "sgs.session.outbox.budget",
          BUDGET,
          withinOffHeap(HEAP_BYTES / 4, "1/4 of the heap"),
          "The memory for all outboxes together. Above it, the clients furthest behind lose their unreliable messages, and then their connections.");

  public static final Setting<Duration> RESUME_GRACE =
      declare(
          "sgs.resume.grace",
          duration(Duration.ofSeconds(1), Duration.ofDays(7)),
          Default.of("60 s"),
          "How long a [resumable session](resuming.md) waits for its client to reconnect, before it ends. Time during which the server is down does not count.");
  public static final Setting<Long> RESUME_BACKLOG =
      declare(
          "sgs.resume.backlog.size",
          BUDGET,
          Default.of("4 MiB"),
          "The most bytes of messages that may wait for a resumable session whose client is disconnected. Above it, the session ends.");
  public static final Setting<Long> RESUME_BUDGET =
      declare(
          "sgs.resume.backlog.budget",
          BUDGET,
          EIGHTH_HEAP,
          "The memory for all messages that resumable clients have not acknowledged. Above it, the sessions furthest behind end.");

  public static final Setting<Boolean> CHANNEL_REPLACES =
      declare(
          "sgs.channel.replace",
          FLAG,
          Default.of("false"),
          "Whether `createChannel` with a name in use gives the name to the new channel, as in Darkstar. With `false`, the call throws.");

  public static final Setting<Integer> TASK_THREADS =
      declare(
          "sgs.task.threads",
          THREADS,
          Default.computed(CORES, "the cores"),
          "The number of worker threads, which run game code.",
          "impl.kernel.transaction.threads");
  public static final Setting<Duration> TASK_TIMEOUT =
      declare(
          "sgs.task.timeout",
          TIMEOUT,
          Default.of("100 ms"),
          "The time limit of a transaction. A transaction that exceeds it is run again with a limit of 30 s, and fails if it exceeds that too.",
          "txn.timeout");
  public static final Setting<Duration> TASK_CONTINUE =
      declare(
          "sgs.task.continue",
          TIMEOUT,
          Default.of("10 ms"),
          "How long after the start of a transaction `TaskManager.shouldContinue` still returns true.",
          "impl.service.task.continue.threshold");
  public static final Setting<Long> TASK_SIZE_MAX =
      declare(
          "sgs.task.size.max",
          BUDGET,
          QUARTER_HEAP,
          "The most bytes that one transaction may write and send. A larger transaction fails.");
  public static final Setting<Integer> TASK_STUCK_MAX =
      declare(
          "sgs.task.stuck.max",
          integer(0, 4096),
          Default.of("64"),
          "The most worker threads that are replaced because they are [stuck in game code](running.md#when-game-code-fails). The server exits once more than this many are 30 s past their time limit.");

  public static final Setting<Integer> SERVICE_THREADS =
      declare(
          "sgs.service.threads",
          THREADS,
          Default.of("8"),
          "The number of threads that run services' non-transactional tasks.");

  public static final Setting<Integer> SERVICE_QUEUE =
      declare(
          "sgs.service.queue.max",
          integer(1, 100_000_000),
          Default.of("100000"),
          "The most tasks of services that may be waiting or running. The same limit applies to transactions whose listeners are waiting. Any more are refused.");

  public static final Setting<Integer> JOB_THREADS =
      declare(
          "sgs.job.threads",
          THREADS,
          Default.of("32"),
          "The most [jobs](jobs.md) that run at once. One queue of jobs gets at most half of this number.");

  public static final Setting<Integer> JOB_STUCK_MAX =
      declare(
          "sgs.job.stuck.max",
          THREADS,
          Default.of("256"),
          "The most job threads that are replaced because their jobs ignored their time limits. A queue whose jobs hold half of this number is paused.");

  public static final Setting<Integer> ROOMS_MAX =
      declare(
          "sgs.rooms.max",
          integer(0, 1_000_000),
          Default.of("10000"),
          "The most [rooms](rooms.md) that may be open on one server.");
  public static final Setting<Integer> ROOMS_LOAD_MAX =
      declare(
          "sgs.rooms.load.max",
          integer(1, 1000),
          Default.of("60"),
          "The percentage of all cores that rooms' ticks and packets may use. Above it, new rooms are refused.");
  public static final Setting<Duration> ROOMS_CHECKPOINT =
      declare(
          "sgs.rooms.checkpoint.interval",
          TIMEOUT,
          Default.of("3 s"),
          "How often a room is saved if it commits nothing. A crash can rewind a room by about this much.");

  public static final Setting<Long> DATA_CACHE =
      declare(
          "sgs.data.cache.size",
          CACHE,
          QUARTER_HEAP,
          "The size of the cache of stored objects, which is on the heap.");
  public static final Setting<Long> DATA_PENDING =
      declare(
          "sgs.data.pending.budget",
          BUDGET,
          SIXTEENTH_HEAP,
          "The memory for commits that are not yet durable or delivered. Above it, new transactions wait.");
  public static final Setting<Integer> DATA_OBJECT_MAX =
      declare(
          "sgs.data.object.size.max",
          BUFFER,
          Default.of("8 MiB"),
          "The largest serialized size of a managed object. A transaction that stores a larger object fails.");

  public static final Setting<Boolean> STORE_SYNC =
      declare(
          "sgs.store.sync",
          FLAG,
          Default.of("true"),
          "Whether replies wait until their commit is synced to disk. With `false`, a killed process still loses nothing, but a power cut or [a crash of PostgreSQL](postgresql.md#durability) can lose the last commits.");
  public static final Setting<Long> STORE_CACHE =
      declare(
          "sgs.store.cache.size",
          CACHE,
          withinOffHeap(64 << 20, "64 MiB"),
          "The size of RocksDB's block cache, which is outside the heap.");
  public static final Setting<Integer> STORE_OPEN_FILES =
      declare(
          "sgs.store.open.files.max",
          integer(20, 1_000_000),
          Default.of("256"),
          "The most files that RocksDB may keep open.");
  public static final Setting<Path> BACKUP_FOLDER =
      declare(
          "sgs.backup.folder",
          PATH,
          Default.of("backups"),
          "The folder for [backups](backups.md#backups). It is created if missing, and must hold nothing else.");
  public static final Setting<Integer> BACKUP_KEEP =
      declare(
          "sgs.backup.keep",
          integer(0, 1_000_000),
          Default.of("0"),
          "The number of backups to keep. 0 keeps all backups.");
  public static final Setting<Long> BACKUP_RATE =
      declare(
          "sgs.backup.rate",
          CACHE,
          Default.of("64 MiB"),
          "The most bytes a second that a running server copies for a backup. 0 means no limit.");

  public static final Setting<Optional<Integer>> ADMIN_PORT =
      declare(
          "sgs.admin.port",
          integer(0, 65535).optional(),
          Default.NONE,
          "The [admin port](operations.md#the-admin-port), which serves health checks, metrics and the console. 0 picks a free port.");
  public static final Setting<InetAddress> ADMIN_ADDRESS =
      declare(
          "sgs.admin.address",
          ADDRESS,
          Default.of("127.0.0.1"),
          "The address that the admin port listens on. Unless it is a loopback address, every request but a health check needs the token.");
  public static final Setting<Optional<String>> ADMIN_TOKEN =
      declareSecret(
          "sgs.admin.token",
          "The admin port's token, at least 16 characters. If it is not set, each start writes a random token to `admin.token` in `sgs.app.root`.");

  public static final Setting<Optional<String>> CLUSTER_URL =
      declareSecret(
          "sgs.cluster.url",
          "The [URL](postgresql.md#the-url) of the PostgreSQL database that holds the world, in place of the data folder. Nodes with the same database form a [cluster](cluster.md).");
  public static final Setting<Optional<Path>> CLUSTER_PASSWORD_FILE =
      declare(
          "sgs.cluster.password.file",
          PATH.optional(),
          Default.NONE,
          "A file that holds the database's password. It overrides a password in the URL or in `PGPASSWORD`.");
  public static final Setting<Optional<String>> CLUSTER_HOST =
      declare(
          "sgs.cluster.host",
          ValueType.of("a host name or IP address without a port, or none", ClientHost::parse)
              .optional(),
          new Default("", "`sgs.net.address`, or else an address of this machine"),
          "The host at which clients are told to find this node. Use `none` for a cluster [behind a balancer](cluster.md#behind-a-balancer).");
  public static final Setting<List<String>> CLUSTER_LABELS =
      declare(
          "sgs.cluster.labels",
          ValueType.of("a list such as eu, large", NodeLabels::parse),
          Default.NONE,
          "The labels by which a game can [choose this node for a room](cluster.md#rooms).");
  static final Setting<Map<String, NodeUrl>> CLUSTER_ADVERTISE =
      declare(
          "sgs.cluster.advertise",
          ValueType.of(
              "a list such as web=https://example.com/node2, main=tcp://example.com:7002",
              AdvertisedUrls::parse),
          Default.NONE,
          "For each acceptor, the URL that [a proxy maps to this node](cluster.md#behind-one-name). Clients are told this URL in place of `sgs.cluster.host` and the bound port.");
  public static final Setting<Duration> CLUSTER_LEASE =
      declare(
          "sgs.cluster.lease",
          TIMEOUT,
          Default.of("10 s"),
          "How long a node may be silent before the other nodes [take over](cluster.md#what-each-failure-does) its sessions, rooms, tasks and jobs.");
  public static final Setting<Integer> CLUSTER_READ_CONNECTIONS =
      declare(
          "sgs.cluster.read.connections",
          integer(1, 32),
          Default.of("4"),
          "The number of database connections that the node uses for reading. The node opens four more for other work.");

  public static final Setting<Duration> HEALTH_TIMEOUT =
      declare(
          "sgs.health.timeout",
          duration(Duration.ofMillis(100), Duration.ofDays(365)),
          Default.of("15 s"),
          "How long work may wait, while none completes, before the server reports that it is [stalled](operations.md#health).");
  public static final Setting<Duration> SHUTDOWN_TIMEOUT =
      declare(
          "sgs.shutdown.timeout",
          TIMEOUT,
          Default.of("5 s"),
          "How long a stopping server waits for work in flight.");
  public static final Setting<String> LOG_LEVEL =
      declare(
          "sgs.log.level",
          oneOf("error", "warn", "info", "debug", "trace"),
          Default.of("info"),
          "The level at which `sgs run` logs. A server started from Java uses its host's SLF4J configuration instead.");
  public static final Setting<String> LOG_FORMAT =
      declare(
          "sgs.log.format",
          oneOf("text", "json"),
          Default.of("text"),
          "Whether `sgs run` logs lines of text, or [one JSON object per line](operations.md#logs).");

  static final SettingGroup ACCEPTORS =
      new SettingGroup(
          "sgs.acceptor.", "sgs.net.", NET_ADDRESS, NET_PORT, NET_PROTOCOL, NET_TLS, NET_PROXY);
  public static final SettingGroup JWT_ISSUERS =
      new SettingGroup(
          "sgs.auth.jwt.",
          "sgs.auth.jwt.",
          JWT_ISSUER,
          JWT_AUDIENCE,
          JWT_AUDIENCE_REQUIRED,
          JWT_SECRET,
          JWT_KEYS_URL,
          JWT_KEYS_FILE,
          JWT_NAME_CLAIM);
  static final List<SettingGroup> GROUPS = List.of(ACCEPTORS, JWT_ISSUERS);

  private Settings() {}

  /** Three settings and RocksDB's memtables get a quarter each of the memory outside the heap. */
  private static Default withinOffHeap(long bytes, String description) {
    return Default.computedSize(
        Math.min(bytes, MemoryLimit.OFF_HEAP_BYTES / 4),
        description + ", [if memory allows](running.md#memory)");
  }

  /** Returns every setting, in the order declared. */
  public static List<Setting<?>> all() {
    return Collections.unmodifiableList(ALL);
  }

  private static <T> Setting<T> declare(
      String key, ValueType<T> type, Default fallback, String meaning, String... darkstarKeys) {
    var aliases = Arrays.stream(darkstarKeys).map(DARKSTAR_PREFIX::concat).toList();
    return add(new Setting<>(key, type, fallback, meaning, aliases, false));
  }

  /** Declares an optional setting whose value no message may show. */
  static Setting<Optional<String>> declareSecret(String key, String meaning) {
    return add(new Setting<>(key, TEXT.optional(), Default.NONE, meaning, List.of(), true));
  }

  private static <T> Setting<T> add(Setting<T> setting) {
    ALL.add(setting);
    return setting;
  }
}
