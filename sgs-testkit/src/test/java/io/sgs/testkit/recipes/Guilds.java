package io.sgs.testkit.recipes;

import static java.util.Objects.requireNonNull;

import io.sgs.records.Api;
import io.sgs.records.Feature;
import io.sgs.records.Refusal;
import io.sgs.records.Request;
import io.sgs.tables.Query;
import io.sgs.tables.Table;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

final class Guilds implements Feature {
  record Guild(long id, String name, String lowerName) implements Serializable {}

  /** An applicant has no seat. The member with the lowest seat leads. */
  record Member(String player, long guild, @Nullable Long seat) implements Serializable {}

  record Found(String name) implements Request<Long> {}

  record Apply(String name) implements Request<Void> {}

  record Admit(String player) implements Request<Void> {}

  record Dismiss(String player) implements Request<Void> {}

  record Roster() implements Request<List<Member>> {}

  static final int MAX_MEMBERS = 50;
  static final Table<Guild> GUILDS = Table.of("guilds", Guild.class, "id").uniqueIndex("lowerName");
  static final Table<Member> MEMBERS =
      Table.of("members", Member.class, "player").index("guild", "seat");

  @Override
  public void declare(Api api) {
    api.include(GUILDS);
    api.include(MEMBERS);
    api.answer(Found.class, (session, it) -> found(session.getName(), it.name()));
    api.handle(Apply.class, (session, it) -> apply(session.getName(), it.name()));
    api.handle(Admit.class, (session, it) -> admit(ledBy(session.getName(), it.player())));
    api.handle(Dismiss.class, (session, it) -> dismiss(session.getName(), it.player()));
    api.answer(Roster.class, (session, it) -> roster(member(session.getName()).guild()));
  }

  static long found(String me, String name) {
    Checks.require(name.matches("[A-Za-z0-9]{3,24}"), "bad_name");
    long id = GUILDS.newId();
    GUILDS.put(new Guild(id, name, name.toLowerCase(Locale.ROOT))); // Or the refusal "duplicate".
    Checks.require(MEMBERS.put(new Member(me, id, 0L)) == null, "in_a_guild");
    return id;
  }

  static void apply(String me, String name) {
    Guild guild = GUILDS.by("lowerName").equalTo(name.toLowerCase(Locale.ROOT)).first();
    if (guild == null) {
      throw new Refusal("no_such_guild");
    }
    Checks.require(roster(guild.id()).size() < MAX_MEMBERS, "guild_full");
    Checks.require(MEMBERS.put(new Member(me, guild.id(), null)) == null, "in_a_guild");
  }

  static void admit(Member applicant) {
    Checks.require(applicant.seat() == null, "admitted");
    Member last = requireNonNull(seated(applicant.guild()).descending().first());
    MEMBERS.put(new Member(applicant.player(), last.guild(), requireNonNull(last.seat()) + 1));
  }

  static void dismiss(String me, String player) {
    long guild = (me.equals(player) ? member(me) : ledBy(me, player)).guild();
    MEMBERS.remove(player);
    if (seated(guild).first() == null) {
      roster(guild).forEach(applicant -> MEMBERS.remove(applicant.player()));
      GUILDS.remove(guild);
    }
  }

  static List<Member> roster(long guild) {
    return MEMBERS.by("guild", "seat").equalTo(guild).page(null, MAX_MEMBERS).rows();
  }

  private static Query<Member> seated(long guild) {
    return MEMBERS.by("guild", "seat").equalTo(guild).above(null);
  }

  private static Member ledBy(String me, String player) {
    Member member = member(player);
    Checks.require(member(me).equals(seated(member.guild()).first()), "not_leader");
    return member;
  }

  private static Member member(String player) {
    Member member = MEMBERS.get(player);
    Checks.require(member != null, "no_guild");
    return requireNonNull(member);
  }
}
