package io.sgs.testkit.recipes;

import io.sgs.records.Api;
import io.sgs.records.Events;
import io.sgs.records.Feature;
import io.sgs.records.Request;
import io.sgs.tables.Page;
import io.sgs.tables.Table;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class Friends implements Feature {
  record Wish(String from, String to) implements Serializable {}

  record Befriend(String player) implements Request<Void> {}

  record Unfriend(String player) implements Request<Void> {}

  record ListFriends() implements Request<List<Friend>> {}

  record ListAskers(@Nullable String cursor) implements Request<Askers> {}

  record Friend(String player, boolean mutual) {}

  record Askers(List<Friend> players, @Nullable String next) {}

  static final int MAX_FRIENDS = 100;
  static final Table<Wish> WISHES = Table.of("friends", Wish.class, "from", "to").index("to");

  @Override
  public void declare(Api api) {
    api.include(WISHES);
    api.event(Friend.class);
    api.handle(Befriend.class, (session, it) -> befriend(session.getName(), it.player()));
    api.handle(Unfriend.class, (session, it) -> unfriend(session.getName(), it.player()));
    api.answer(ListFriends.class, (session, it) -> friendsOf(session.getName()));
    api.answer(ListAskers.class, (session, it) -> askersOf(session.getName(), it.cursor()));
  }

  static void befriend(String me, String other) {
    Checks.requireOther(me, other);
    Checks.require(WISHES.put(new Wish(me, other)) == null, "already_asked");
    Checks.require(wishesOf(me).next() == null, "too_many_friends");
    Events.send(other, new Friend(me, areFriends(me, other)));
  }

  static void unfriend(String me, String other) {
    WISHES.remove(me, other);
    WISHES.remove(other, me);
  }

  static boolean areFriends(String one, String other) {
    return WISHES.get(one, other) != null && WISHES.get(other, one) != null;
  }

  static List<Friend> friendsOf(String me) {
    return wishesOf(me).rows().stream().map(wish -> friend(me, wish.to())).toList();
  }

  static Askers askersOf(String me, @Nullable String cursor) {
    Page<Wish> page = WISHES.by("to").equalTo(me).page(cursor, 50);
    return new Askers(page.rows().stream().map(it -> friend(me, it.from())).toList(), page.next());
  }

  private static Friend friend(String me, String other) {
    return new Friend(other, areFriends(me, other));
  }

  private static Page<Wish> wishesOf(String me) {
    return WISHES.by("from", "to").equalTo(me).page(null, MAX_FRIENDS);
  }
}
