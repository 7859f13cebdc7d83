package io.sgs.launcher.everytype;

import io.sgs.accounts.Accounts;
import io.sgs.records.Api;
import io.sgs.records.Events;
import io.sgs.records.MapKind;
import io.sgs.records.RecordGame;
import io.sgs.records.Refusal;
import io.sgs.records.Request;
import io.sgs.rooms.Rooms;
import java.io.Serializable;
import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Sends back what it is sent. */
public final class EveryTypeGame extends RecordGame {
  enum Item {
    GEM,
    IRON_SWORD
  }

  sealed interface Spell {
    record Fire(int heat) implements Spell, Loot {}

    record None() implements Spell {}
  }

  sealed interface Loot {
    record None() implements Loot {}
  }

  record Tree(String label, List<Tree> children, @Nullable Tree twin) {}

  record Scalars(
      boolean flag,
      byte int8,
      short int16,
      int int32,
      long int64,
      float float32,
      double float64,
      String text,
      BigInteger big,
      UUID id,
      Instant time) {}

  record Maybes(
      @Nullable Integer count,
      @Nullable String text,
      @Nullable Item item,
      @Nullable Spell spell,
      @Nullable Instant time,
      @Nullable List<@Nullable Item> items) {}

  record Echo(
      Scalars scalars,
      Maybes maybes,
      Item item,
      List<Spell> spells,
      Loot loot,
      Map<String, List<@Nullable Long>> table,
      Tree tree)
      implements Request<Echo> {}

  /** Answers with the text of the values as Java has read them. */
  record Describe(Scalars scalars) implements Request<String> {}

  record Range() implements Request<List<Instant>> {}

  record Buy(Item item, int count) implements Request<Void> {}

  record Fill(int count) implements Request<Void> {}

  record Watch(List<String> bags) implements Request<Void> {}

  record Enter() implements Request<Void> {}

  record Bought(Item item) {}

  record Stack(Item item, int count) implements Serializable {}

  record Audit() implements Request<Void> {}

  private static final MapKind<Stack> BAGS = MapKind.of("bag", Stack.class);

  @Override
  protected void declare(Api api) {
    api.version(7, 5);
    api.include(Accounts.REQUESTS);
    api.event(Bought.class);
    api.mirror(BAGS);
    api.answer(Echo.class, (session, echo) -> echo);
    api.answer(Describe.class, (session, describe) -> describe.scalars().toString());
    api.answer(
        Range.class,
        (session, range) -> List.of(Instant.MIN, Instant.ofEpochSecond(0, 999), Instant.MAX));
    api.answer(AwkwardNames.Client.class, (session, client) -> client);
    api.handle(
        Buy.class,
        (session, buy) -> {
          if (buy.count() > 9) {
            throw new Refusal("too_poor", "That costs too much.");
          }
          BAGS.map(session.getName()).put(buy.item().name(), new Stack(buy.item(), buy.count()));
          Events.send(session, new Bought(buy.item()));
        });
    api.handle(
        Fill.class,
        (session, fill) -> {
          for (int i = 0; i < fill.count(); i++) {
            BAGS.map(session.getName()).put("slot " + i, new Stack(Item.GEM, i));
          }
        });
    api.handle(
        Watch.class,
        (session, watch) -> BAGS.switchTo(session, watch.bags().toArray(String[]::new)));
    api.handle(Enter.class, (session, enter) -> Rooms.open(new EchoRoom()).seat(session.getName()));
    api.backOffice().handle(Audit.class, audit -> {});
  }
}
