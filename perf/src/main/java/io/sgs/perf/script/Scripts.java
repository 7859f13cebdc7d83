package io.sgs.perf.script;

import static java.util.Objects.requireNonNull;

import io.sgs.bot.Bot;
import io.sgs.perf.generator.Plan;
import io.sgs.perf.generator.Script;
import java.util.function.Supplier;

/** The scripts, by the names that plans use. */
public enum Scripts {
  /** Silent, then one echo at the end. */
  IDLE,
  /** Silent, then a logout at the end, which any game answers. */
  GUEST,
  ECHO,
  TYPED_ECHO,
  /** Echoes, under names apart from the main crowd's. */
  BYSTANDER,
  RPC,
  UPDATE,
  SUBMIT,
  TRANSFER,
  TYPED_TRANSFER,
  OWN_ACCOUNT_TRANSFER,
  TRANSFER_BYSTANDER,
  AUDIT,
  TYPED_AUDIT,
  FANOUT,
  RELAY,
  ROUTE,
  PING,
  ARENA,
  ROOM,
  DURABLE_MATCH,
  COLYSEUS_MATCH,
  SNOWMAN,
  WANDER,
  COUNT,
  FAILOVER,
  CHURN,
  /** Churn that assumes nothing of the game. */
  GUEST_CHURN,
  /** The same under one name, so that what a game stores for each new player is no leak. */
  RETURNING_GUEST,
  BOT;

  /** Returns the script that a plan names. Bots come from {@code bots}. */
  public static Script of(Plan plan, ClassLoader bots) {
    return switch (valueOf(plan.script())) {
      case IDLE -> IdleClient::new;
      case GUEST -> GuestClient::new;
      case ECHO -> EchoClient::new;
      case TYPED_ECHO -> TypedEchoClient::new;
      case BYSTANDER -> EchoClient.Bystander::new;
      case RPC -> RpcClient::new;
      case UPDATE -> UpdateClient::new;
      case SUBMIT -> SubmitClient::new;
      case TRANSFER -> {
        var transfers = new Transfers(plan.shape().accounts(), plan.shape().skew());
        yield (lane, number) -> new TransferClient(lane, number, transfers);
      }
      case TYPED_TRANSFER -> {
        var transfers = new Transfers(plan.shape().accounts(), plan.shape().skew());
        yield (lane, number) -> new TypedTransferClient(lane, number, transfers);
      }
      case OWN_ACCOUNT_TRANSFER -> {
        var transfers = new Transfers(plan.shape().accounts(), plan.shape().skew());
        yield (lane, number) -> new TransferClient.FromOwnAccount(lane, number, transfers);
      }
      case TRANSFER_BYSTANDER -> TransferClient.Bystander::new;
      case AUDIT -> AuditClient::new;
      case TYPED_AUDIT -> AuditClient.Typed::new;
      case FANOUT -> FanoutClient::new;
      case RELAY -> RelayClient::new;
      case ROUTE -> RouteClient::new;
      case PING -> PingClient::new;
      case ARENA -> ArenaClient::new;
      case ROOM -> RoomPacketClient::new;
      case DURABLE_MATCH -> MatchClient.Durable::new;
      case COLYSEUS_MATCH -> MatchClient.OnColyseus::new;
      case SNOWMAN -> SnowmanClient::new;
      case WANDER -> WanderClient::new;
      case COUNT -> CountClient::new;
      case FAILOVER -> FailoverClient::new;
      case CHURN -> (lane, number) -> new ChurnClient(lane, number, false, false);
      case GUEST_CHURN -> (lane, number) -> new ChurnClient(lane, number, true, true);
      case RETURNING_GUEST -> (lane, number) -> new ChurnClient(lane, number, true, false);
      case BOT -> {
        Supplier<Bot> factory = Bots.load(requireNonNull(plan.shape().bot()), bots);
        yield (lane, number) -> new BotClient(lane, number, factory.get());
      }
    };
  }
}
