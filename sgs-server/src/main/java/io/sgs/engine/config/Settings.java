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
          "The data folder. It is created if missing.",
          "app.root");
  public static final Setting<List<Path>> APP_CLASSPATH =
      declare(
          "sgs.app.classpath",
          CLASS_PATH,
          Default.NONE,
          "Where the game's classes and libraries are.");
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
          "Who checks logins, tried in order: `password`, `jwt` or an `IdentityAuthenticator` class; or `accounts` alone. With none, anyone may log in under any name.",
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
          "The game's classes of room, for which `sgs types` writes declarations.");
  public static final Setting<List<String>> SERVICES =
      declare(
          "sgs.app.services",
          classNames(Map.of()),
          Default.NONE,
          "The game's services, started in order.",
          "services");
  public static final Setting<List<String>> MANAGERS =
      declare(
          "sgs.app.managers",
          classNames(Map.of()),
          Default.NONE,
          "The services' managers, paired with them by position. An empty entry means none.",
          "managers");

  public static final Setting<InetAddress> NET_ADDRESS =
      declare(
          "sgs.net.address",
          ADDRESS,
          Default.of("0.0.0.0"),
          "The address to listen on. The default is every interface.",
          "impl.transport.tcp.listen.address");
  public static final Setting<Integer> NET_PORT =
      declare(
          "sgs.net.port",
          integer(0, 65535),
          Default.of("62964"),
          "The port to listen on. 0 picks a free one.",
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
          "The session protocol spoken on that port.");
  public static final Setting<String> NET_TRANSPORT =
      declare(
          "sgs.net.transport",
          oneOf("auto", "epoll", "nio"),
          Default.of("auto"),
          "How sockets are polled. `auto` is epoll where it loads, and NIO elsewhere.");
  public static final Setting<Integer> NET_THREADS =
      declare(
          "sgs.net.threads",
          THREADS,
          Default.computed(Math.max(1, CORES / 2), "half the cores"),
          "Threads that read and write sockets.");
  public static final Setting<Integer> NET_READ_BUFFER =
      declare(
          "sgs.net.read.buffer.size",
          intSize(16, 16 << 20),
          Default.of("2 KiB"),
          "The pooled buffer that a session borrows for one read. It does not limit the size of a message.",
          "impl.protocol.simple.read.buffer.size");
  public static final Setting<Duration> NET_PARTIAL_TIMEOUT =
      declare(
          "sgs.net.partial.timeout",
          TIMEOUT,
          Default.of("30 s"),
          "How long a client may take to finish a message it has begun, before it is dropped.");
  public static final Setting<Long> NET_PARTIAL_BUDGET =
      declare(
          "sgs.net.partial.budget",
          BUDGET,
          withinOffHeap(HEAP_BYTES / 8, "1/8 of the heap"),
          "Memory for all unfinished messages together. Past it, the largest holders are dropped.");
  public static final Setting<Duration> NET_DEAD_PEER_TIMEOUT =
      declare(
          "sgs.net.dead.peer.timeout",
          TIMEOUT,
          Default.of("75 s"),
          "How long a peer that has vanished without closing stays connected.");
  public static final Setting<Optional<Integer>> NET_CONNECTIONS_MAX =
      declare(
          "sgs.net.connections.max",
          integer(1, 100_000_000).optional(),
          new Default("", "what [open files](limits.md#open-files) allow"),
          "Connections to all ports together. Past it, a login is told that the server is full.");
  public static final Setting<Integer> NET_CONNECTIONS_PER_ADDRESS =
      declare(
          "sgs.net.connections.per.address",
          integer(0, 100_000_000),
          Default.of("0"),
          "Connections from one IPv4 address or IPv6 /64. Past it, a login is refused. 0 means no limit of its own.");
  public static final Setting<Boolean> NET_TLS =
      declare("sgs.net.tls", FLAG, Default.of("false"), "Whether `sgs.net.port` speaks TLS.");
  public static final Setting<Boolean> NET_PROXY =
      declare(
          "sgs.net.proxy",
          FLAG,
          Default.of("false"),
          "Whether connections to `sgs.net.port` begin with a balancer's PROXY protocol header.");
  public static final Setting<Optional<Path>> TLS_CERTIFICATE =
      declare(
          "sgs.tls.certificate",
          PATH.optional(),
          Default.NONE,
          "The PEM file with the server's certificate, then its issuers'. It is read again when it changes.");
  public static final Setting<Optional<Path>> TLS_KEY =
      declare(
          "sgs.tls.key",
          PATH.optional(),
          new Default("", "the certificate's file"),
          "The PEM file with that certificate's private key, unencrypted.");

  public static final Setting<Optional<Integer>> WEB_PORT =
      declare(
          "sgs.web.port",
          integer(0, 65535).optional(),
          Default.NONE,
          "The port for browsers: WebSocket, HTTP and static files. 0 picks a free one.");
  public static final Setting<Optional<InetAddress>> WEB_ADDRESS =
      declare(
          "sgs.web.address",
          ADDRESS.optional(),
          new Default("", "as `sgs.net.address`"),
          "The address that the web port listens on.");
  public static final Setting<Boolean> WEB_TLS =
      declare("sgs.web.tls", FLAG, Default.of("false"), "Whether the web port speaks TLS.");
  public static final Setting<Boolean> WEB_PROXY =
      declare(
          "sgs.web.proxy",
          FLAG,
          Default.of("false"),
          "Whether connections to the web port begin with a balancer's PROXY protocol header.");
  public static final Setting<Optional<Path>> WEB_STATIC =
      declare("sgs.web.static", PATH.optional(), Default.NONE, "The folder served at `/`.");
  public static final Setting<List<String>> WEB_ORIGINS =
      declare(
          "sgs.web.origins",
          ValueType.of("a list such as https://example.com, or *", OriginList::parse),
          Default.NONE,
          "Sites whose pages may connect, besides this server's own.");
  public static final Setting<List<AddressRange>> WEB_FORWARDED_PROXIES =
      declare(
          "sgs.web.forwarded.proxies",
          ValueType.of(
              "a list of IP addresses and ranges such as 10.0.0.0/8", AddressRange::parseList),
          Default.NONE,
          "The HTTP proxies that are believed when they name a player's address in a header.");
  public static final Setting<String> WEB_FORWARDED_HEADER =
      declare(
          "sgs.web.forwarded.header",
          oneOf("x-forwarded-for", "forwarded"),
          Default.of("x-forwarded-for"),
          "The header that those proxies set. The other one is ignored, since a player can set it.");
  public static final Setting<List<Map.Entry<String, String>>> WEB_HEADERS =
      declare(
          "sgs.web.headers",
          ValueType.of("headers such as Name: value, with | between them", HeaderList::parse),
          Default.NONE,
          "Headers to add to static files and to the browser client's modules.");
  public static final Setting<Optional<String>> WEB_TOKEN =
      declareSecret(
          "sgs.web.token",
          "The bearer token of the routes for a back end, at least 16 characters. Without it they are off.");
  public static final Setting<Integer> WEB_HEADER_MAX =
      declare(
          "sgs.web.header.size.max",
          intSize(1 << 10, 1 << 20),
          Default.of("16 KiB"),
          "The longest request line, and the most headers in one request.");
  public static final Setting<Integer> WEB_BODY_MAX =
      declare(
          "sgs.web.body.size.max",
          intSize(64 << 10, 64 << 20),
          Default.of("256 KiB"),
          "The largest request body or WebSocket frame.");
  public static final Setting<Integer> WEB_LINKS_MAX =
      declare(
          "sgs.web.links.max",
          integer(0, 10_000_000),
          Default.of("100000"),
          "Clients that may stream or poll at once. More are refused.");

  public static final Setting<Optional<Integer>> WEBTRANSPORT_PORT =
      declare(
          "sgs.webtransport.port",
          integer(0, 65535).optional(),
          Default.NONE,
          "The UDP port for WebTransport, on the web port's address. 0 takes the web port's number, or else a free one.");

  public static final Setting<Duration> LOGIN_TIMEOUT =
      declare(
          "sgs.login.timeout",
          TIMEOUT,
          Default.of("10 s"),
          "How long a new connection may take to send its login.");
  public static final Setting<Integer> LOGIN_THREADS =
      declare("sgs.login.threads", THREADS, Default.of("8"), "Threads that run authenticators.");
  public static final Setting<Integer> LOGIN_QUEUE =
      declare(
          "sgs.login.queue.max",
          integer(1, 10_000_000),
          Default.of("50000"),
          "Logins that may wait for an authenticator. More are refused.");
  public static final Setting<Boolean> LOGIN_REPLACES =
      declare(
          "sgs.login.replace",
          FLAG,
          Default.of("false"),
          "Whether a player's second login displaces the first. Otherwise it is refused.",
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
          "The fewest characters in a new password.");
  public static final Setting<Integer> PASSWORD_MEMORY =
      declare(
          "sgs.auth.password.hash.memory",
          intSize(8 << 10, 1 << 30),
          Default.of("7 MiB"),
          "The heap that one Argon2id hash fills.");
  public static final Setting<Integer> PASSWORD_PASSES =
      declare(
          "sgs.auth.password.hash.passes",
          integer(1, 100),
          Default.of("5"),
          "Argon2id's passes over that memory.");
  public static final Setting<Integer> PASSWORD_THREADS =
      declare(
          "sgs.auth.password.hash.threads",
          THREADS,
          Default.computed(Math.max(1, CORES / 2), "half the cores"),
          "Logins hashed at once, if 1/8 of the heap holds that many. The others wait.");
  public static final Setting<Integer> PASSWORD_ADDRESS_FAILURES =
      declare(
          "sgs.auth.password.failures.per.address",
          integer(1, 1_000_000),
          Default.of("30"),
          "Wrong passwords a minute from one address. Past it, only names that have logged in from there may try.");
  public static final Setting<Integer> GUESTS_PER_ADDRESS =
      declare(
          "sgs.auth.guests.per.address",
          integer(0, 1_000_000_000),
          Default.of("100"),
          "New guests an hour from one address, with `accounts`. 0 allows none.");

  public static final Setting<Optional<String>> JWT_SECRET =
      declareSecret(
          "sgs.auth.jwt.secret",
          "The shared secret that signs tokens, at least 32 bytes in UTF-8.");
  public static final Setting<Optional<String>> JWT_KEYS_URL =
      declare(
          "sgs.auth.jwt.jwks.url",
          TEXT.optional(),
          Default.NONE,
          "Instead of a secret, the https URL of the issuer's key set.");
  public static final Setting<Optional<Path>> JWT_KEYS_FILE =
      declare(
          "sgs.auth.jwt.jwks.file",
          PATH.optional(),
          Default.NONE,
          "Instead of a secret, a file that holds the issuer's key set.");
  public static final Setting<Optional<String>> JWT_ISSUER =
      declare(
          "sgs.auth.jwt.issuer",
          TEXT.optional(),
          Default.NONE,
          "What a token's `iss` claim must be. `jwt` requires it.");
  public static final Setting<Optional<String>> JWT_AUDIENCE =
      declare(
          "sgs.auth.jwt.audience",
          TEXT.optional(),
          Default.NONE,
          "A token's `aud` claim must include this, or one of several that commas separate.");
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
          "The claim that holds the player's name.");
  public static final Setting<Duration> JWT_CLOCK_SKEW =
      declare(
          "sgs.auth.jwt.clock.skew",
          duration(Duration.ZERO, Duration.ofHours(1)),
          Default.of("30 s"),
          "How far the issuer's clock may differ from this server's.");

  public static final Setting<Integer> RATE_MESSAGES =
      declare(
          "sgs.session.rate.messages",
          integer(0, 10_000_000),
          Default.of("100000"),
          "Messages a second from one client. A faster one is read more slowly. 0 means no limit.");
  public static final Setting<Long> RATE_BYTES =
      declare(
          "sgs.session.rate.bytes",
          size(0, 1L << 32),
          Default.of("64 MiB"),
          "Bytes a second in one client's messages, likewise.");
  public static final Setting<Integer> INBOX_SIZE =
      declare(
          "sgs.session.inbox.size",
          BUFFER,
          Default.of("128 KiB"),
          "One client's messages that wait to be handled. Past it, reading from that client pauses.");
  public static final Setting<Long> INBOX_BUDGET =
      declare(
          "sgs.session.inbox.budget", BUDGET, SIXTEENTH_HEAP, "Memory for all inboxes together.");
  public static final Setting<Integer> OUTBOX_SIZE =
      declare(
          "sgs.session.outbox.size",
          BUFFER,
          Default.of("1 MiB"),
          "Messages that wait for one client to read them. Past it, unreliable messages are shed.");
  public static final Setting<Duration> OUTBOX_GRACE =
      declare(
          "sgs.session.outbox.grace",
          duration(Duration.ZERO, Duration.ofDays(365)),
          Default.of("10 s"),
          "How long a client's outbox may stay over its size before the client is dropped.");
  public static final Setting<Long> OUTBOX_BUDGET =
      declare(
          "sgs.session.outbox.budget",
          BUDGET,
          withinOffHeap(HEAP_BYTES / 4, "1/4 of the heap"),
          "Memory for all outboxes together. Past it, the largest holders are dropped.");

  public static final Setting<Duration> RESUME_GRACE =
      declare(
          "sgs.resume.grace",
          duration(Duration.ofSeconds(1), Duration.ofDays(7)),
          Default.of("60 s"),
          "How long a resumable session waits for its client. Time that the server is down does not count.");
  public static final Setting<Long> RESUME_BACKLOG =
      declare(
          "sgs.resume.backlog.size",
          BUDGET,
          Default.of("4 MiB"),
          "How much may wait for a resumable session that has no link. Past it, the session ends.");
  public static final Setting<Long> RESUME_BUDGET =
      declare(
          "sgs.resume.backlog.budget",
          BUDGET,
          EIGHTH_HEAP,
          "Memory for all that resumable clients have not acknowledged. Past it, the sessions furthest behind end.");

  public static final Setting<Boolean> CHANNEL_REPLACES =
      declare(
          "sgs.channel.replace",
          FLAG,
          Default.of("false"),
          "Whether a new channel takes its name from an existing one, as in Darkstar. Otherwise `createChannel` throws.");

  public static final Setting<Integer> TASK_THREADS =
      declare(
          "sgs.task.threads",
          THREADS,
          Default.computed(CORES, "the cores"),
          "Threads that run game code.",
          "impl.kernel.transaction.threads");
  public static final Setting<Duration> TASK_TIMEOUT =
      declare(
          "sgs.task.timeout",
          TIMEOUT,
          Default.of("100 ms"),
          "The time limit of one transaction.",
          "txn.timeout");
  public static final Setting<Duration> TASK_CONTINUE =
      declare(
          "sgs.task.continue",
          TIMEOUT,
          Default.of("10 ms"),
          "How long into a transaction `TaskManager.shouldContinue` answers true.",
          "impl.service.task.continue.threshold");
  public static final Setting<Long> TASK_SIZE_MAX =
      declare(
          "sgs.task.size.max",
          BUDGET,
          QUARTER_HEAP,
          "What one transaction may write and send. A larger one fails.");
  public static final Setting<Integer> TASK_STUCK_MAX =
      declare(
          "sgs.task.stuck.max",
          integer(0, 4096),
          Default.of("64"),
          "Threads stuck in game code that are replaced before the server exits.");

  public static final Setting<Integer> SERVICE_THREADS =
      declare(
          "sgs.service.threads",
          THREADS,
          Default.of("8"),
          "Threads that run services' tasks outside transactions.");

  public static final Setting<Integer> SERVICE_QUEUE =
      declare(
          "sgs.service.queue.max",
          integer(1, 100_000_000),
          Default.of("100000"),
          "Services' tasks that may wait or run, and as many transactions whose listeners may wait. More are refused.");

  public static final Setting<Integer> JOB_THREADS =
      declare(
          "sgs.job.threads",
          THREADS,
          Default.of("32"),
          "Jobs that run at once. One queue gets at most half.");

  public static final Setting<Integer> JOB_STUCK_MAX =
      declare(
          "sgs.job.stuck.max",
          THREADS,
          Default.of("256"),
          "Threads that are replaced because a job ignored its time limit. A queue that holds half of them pauses.");

  public static final Setting<Integer> ROOMS_MAX =
      declare(
          "sgs.rooms.max",
          integer(0, 1_000_000),
          Default.of("10000"),
          "Rooms that may be open on one server.");
  public static final Setting<Integer> ROOMS_LOAD_MAX =
      declare(
          "sgs.rooms.load.max",
          integer(1, 1000),
          Default.of("60"),
          "The percentage of all cores that rooms' ticks and packets may take before a new room is refused.");
  public static final Setting<Duration> ROOMS_CHECKPOINT =
      declare(
          "sgs.rooms.checkpoint.interval",
          TIMEOUT,
          Default.of("3 s"),
          "How often a room that commits nothing is saved, and so how far a crash can take it back.");

  public static final Setting<Long> DATA_CACHE =
      declare(
          "sgs.data.cache.size", CACHE, QUARTER_HEAP, "The cache of stored objects, on the heap.");
  public static final Setting<Long> DATA_PENDING =
      declare(
          "sgs.data.pending.budget",
          BUDGET,
          SIXTEENTH_HEAP,
          "Commits that are not yet durable or delivered. Past it, new transactions wait.");
  public static final Setting<Integer> DATA_OBJECT_MAX =
      declare(
          "sgs.data.object.size.max",
          BUFFER,
          Default.of("8 MiB"),
          "The largest managed object, once serialized.");

  public static final Setting<Boolean> STORE_SYNC =
      declare(
          "sgs.store.sync",
          FLAG,
          Default.of("true"),
          "Whether replies wait for the disk. With `false`, a power cut can lose the last commits; a killed process still loses nothing. On PostgreSQL, [a crash of the database](postgresql.md#durability) can.");
  public static final Setting<Long> STORE_CACHE =
      declare(
          "sgs.store.cache.size",
          CACHE,
          withinOffHeap(64 << 20, "64 MiB"),
          "RocksDB's block cache, outside the heap.");
  public static final Setting<Integer> STORE_OPEN_FILES =
      declare(
          "sgs.store.open.files.max",
          integer(20, 1_000_000),
          Default.of("256"),
          "Files that RocksDB may keep open.");
  public static final Setting<Path> BACKUP_FOLDER =
      declare(
          "sgs.backup.folder",
          PATH,
          Default.of("backups"),
          "Where [backups](backups.md#backups) go. It is created if missing, and may hold nothing else.");
  public static final Setting<Integer> BACKUP_KEEP =
      declare(
          "sgs.backup.keep",
          integer(0, 1_000_000),
          Default.of("0"),
          "How many backups to keep. With 0, none is ever deleted.");
  public static final Setting<Long> BACKUP_RATE =
      declare(
          "sgs.backup.rate",
          CACHE,
          Default.of("64 MiB"),
          "What a running server's backup may copy each second, so that play keeps the disk. 0 means no limit.");

  public static final Setting<Optional<Integer>> ADMIN_PORT =
      declare(
          "sgs.admin.port",
          integer(0, 65535).optional(),
          Default.NONE,
          "The [admin port](operations.md#the-admin-port): health, metrics and the console. 0 picks a free one.");
  public static final Setting<InetAddress> ADMIN_ADDRESS =
      declare(
          "sgs.admin.address",
          ADDRESS,
          Default.of("127.0.0.1"),
          "The address that the admin port listens on. Off loopback, all but health needs the token.");
  public static final Setting<Optional<String>> ADMIN_TOKEN =
      declareSecret(
          "sgs.admin.token",
          "The admin port's token, at least 16 characters. Without it, each start leaves a random one in `admin.token` in `sgs.app.root`.");

  public static final Setting<Optional<String>> CLUSTER_URL =
      declareSecret(
          "sgs.cluster.url",
          "The [URL](postgresql.md#the-url) of the PostgreSQL database that holds the world, in place of the data folder. Nodes with the same database form a [cluster](cluster.md).");
  public static final Setting<Optional<Path>> CLUSTER_PASSWORD_FILE =
      declare(
          "sgs.cluster.password.file",
          PATH.optional(),
          Default.NONE,
          "A file that holds the database's password, in place of one in the URL or in `PGPASSWORD`.");
  public static final Setting<Optional<String>> CLUSTER_HOST =
      declare(
          "sgs.cluster.host",
          ValueType.of("a host name or IP address without a port, or none", ClientHost::parse)
              .optional(),
          new Default("", "`sgs.net.address`, or else an address of this machine"),
          "Where clients are told to find this node. With `none` they are told of no node, for a cluster [behind a balancer](cluster.md#behind-a-balancer).");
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
          "For each acceptor named, the URL that [a proxy maps to this node](cluster.md#behind-one-name). Clients are told it in place of `sgs.cluster.host` and the bound port.");
  public static final Setting<Duration> CLUSTER_LEASE =
      declare(
          "sgs.cluster.lease",
          TIMEOUT,
          Default.of("10 s"),
          "How long a node may be silent before the others take over its sessions and tasks.");
  public static final Setting<Integer> CLUSTER_READ_CONNECTIONS =
      declare(
          "sgs.cluster.read.connections",
          integer(1, 32),
          Default.of("4"),
          "The node's connections for reading from the database. It opens four more.");

  public static final Setting<Duration> HEALTH_TIMEOUT =
      declare(
          "sgs.health.timeout",
          duration(Duration.ofMillis(100), Duration.ofDays(365)),
          Default.of("15 s"),
          "How long work may wait, with none completing, before the server counts as [stalled](operations.md#health).");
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
          "How much `bin/sgs run` logs. An embedded server logs as its host has set up SLF4J.");
  public static final Setting<String> LOG_FORMAT =
      declare(
          "sgs.log.format",
          oneOf("text", "json"),
          Default.of("text"),
          "Whether `bin/sgs run` logs lines of text, or [one JSON object per line](operations.md#logs).");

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
