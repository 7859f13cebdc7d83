package io.sgs.testkit.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.accounts.Accounts;
import io.sgs.testkit.TestPlayer;
import io.sgs.testkit.TestServer;
import io.sgs.testkit.recipes.Friends.Askers;
import io.sgs.testkit.recipes.Friends.Befriend;
import io.sgs.testkit.recipes.Friends.Friend;
import io.sgs.testkit.recipes.Friends.ListAskers;
import io.sgs.testkit.recipes.Friends.ListFriends;
import io.sgs.testkit.recipes.Friends.Unfriend;
import io.sgs.testkit.recipes.Guilds.Admit;
import io.sgs.testkit.recipes.Guilds.Apply;
import io.sgs.testkit.recipes.Guilds.Dismiss;
import io.sgs.testkit.recipes.Guilds.Found;
import io.sgs.testkit.recipes.Guilds.Member;
import io.sgs.testkit.recipes.Guilds.Roster;
import io.sgs.testkit.recipes.Mail.Letter;
import io.sgs.testkit.recipes.Mail.Letters;
import io.sgs.testkit.recipes.Mail.Post;
import io.sgs.testkit.recipes.Mail.ReadMail;
import io.sgs.testkit.recipes.Mail.TakeLetter;
import io.sgs.testkit.recipes.Wallets.Line;
import io.sgs.testkit.recipes.Wallets.Pay;
import io.sgs.testkit.recipes.Wallets.Statement;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests the code that docs/reference/recipes.md quotes. */
class RecipesTest {
  @RegisterExtension
  final TestServer server =
      TestServer.of(SocialGame.class)
          .set("sgs.app.authenticators", "accounts")
          .rerunningTransactions();

  private TestPlayer ann;
  private TestPlayer bob;

  @BeforeEach
  void logIn() {
    ann = server.login("ann");
    bob = server.login("bob");
  }

  @Test
  void anOfflinePlayerFindsARequestAndAcceptsIt() {
    bob.logout();
    ann.request(new Befriend("bob"));
    assertThat(ann.request(new ListFriends())).containsExactly(new Friend("bob", false));
    crash();

    assertThat(bob.request(new ListAskers(null)).players())
        .containsExactly(new Friend("ann", false));
    bob.request(new Befriend("ann"));
    assertThat(ann.takeEvents(Friend.class)).containsExactly(new Friend("bob", true));
    assertThat(bob.request(new ListFriends())).containsExactly(new Friend("ann", true));

    bob.request(new Unfriend("ann"));
    assertThat(ann.request(new ListFriends())).isEmpty();
    assertThat(ann.request(new ListAskers(null)).players()).isEmpty();
  }

  @Test
  void friendsAreRealAndFewAndAskersComeInPages() {
    assertThat(ann.refusalOf(new Befriend("ann"))).isEqualTo("yourself");
    assertThat(ann.refusalOf(new Befriend("x".repeat(2000)))).isEqualTo("no_such_player");
    forOthers(Friends.MAX_FRIENDS, other -> Friends.befriend("ann", other));
    assertThat(ann.refusalOf(new Befriend("p0"))).isEqualTo("already_asked");
    assertThat(ann.refusalOf(new Befriend("bob"))).isEqualTo("too_many_friends");
    assertThat(bob.takeEvents(Friend.class)).isEmpty();

    server.run(() -> IntStream.range(0, 60).forEach(n -> Friends.befriend("p" + n, "bob")));
    Askers first = bob.request(new ListAskers(null));
    assertThat(first.players()).hasSize(50);
    assertThat(bob.request(new ListAskers(first.next())).players()).hasSize(10);
    assertThat(ann.refusalOf(new ListAskers(first.next()))).isEqualTo("bad_cursor");
  }

  @Test
  void aGuildPassesToItsOldestMemberAndEndsWithItsLast() {
    long id = ann.request(new Found("Owls"));
    bob.request(new Apply("owls"));
    server.login("cat").request(new Apply("OWLS"));
    assertThat(bob.refusalOf(new Admit("bob"))).isEqualTo("not_leader");
    bob.logout();
    ann.request(new Admit("bob"));
    assertThat(ann.refusalOf(new Admit("bob"))).isEqualTo("admitted");
    crash();

    assertThat(bob.refusalOf(new Dismiss("ann"))).isEqualTo("not_leader");
    ann.request(new Dismiss("ann"));
    assertThat(bob.request(new Roster()))
        .containsExactly(new Member("cat", id, null), new Member("bob", id, 1L));
    ann.request(new Apply("Owls"));
    bob.request(new Dismiss("ann"));
    assertThat(ann.refusalOf(new Roster())).isEqualTo("no_guild");

    bob.request(new Dismiss("bob"));
    assertThat(server.login("cat").request(new Found("owls"))).isNotEqualTo(id);
  }

  @Test
  void guildsHaveUniqueNamesAndBoundedRosters() {
    ann.request(new Found("Owls"));
    assertThat(bob.refusalOf(new Found("OWLS"))).isEqualTo("duplicate");
    assertThat(bob.refusalOf(new Found("<b>"))).isEqualTo("bad_name");
    assertThat(ann.refusalOf(new Found("Larks"))).isEqualTo("in_a_guild");
    assertThat(bob.refusalOf(new Apply("Larks"))).isEqualTo("no_such_guild");
    assertThat(ann.refusalOf(new Apply("Owls"))).isEqualTo("in_a_guild");
    forOthers(Guilds.MAX_MEMBERS - 1, other -> Guilds.apply(other, "Owls"));
    assertThat(bob.refusalOf(new Apply("Owls"))).isEqualTo("guild_full");

    bob.request(new Found("Larks"));
    assertThat(bob.refusalOf(new Dismiss("p0"))).isEqualTo("not_leader");
  }

  @Test
  void aPaymentMovesAllItsCoinsOrNone() {
    server.run(() -> Wallets.change("ann", 10, "quest"));
    bob.logout();
    ann.request(new Pay("bob", 4));
    assertThat(ann.takeEvents(Line.class)).extracting(Line::balance).containsExactly(10L, 6L);
    crash();

    assertThat(bob.request(new Statement())).containsExactly(new Line("bob", 0, 4, 4, "from ann"));
    assertThat(ann.refusalOf(new Pay("bob", 7))).isEqualTo("too_few_coins");
    assertThat(ann.refusalOf(new Pay("bob", -1))).isEqualTo("bad_amount");
    assertThat(ann.refusalOf(new Pay("bbo", 1))).isEqualTo("no_such_player");
    server.run(() -> Wallets.change("bob", Wallets.MAX_COINS - 4, "jackpot"));
    assertThat(ann.refusalOf(new Pay("bob", 1))).isEqualTo("wallet_full");
    assertThat(balanceOf(ann)).isEqualTo(6);
  }

  @Test
  void aWalletKeepsOnlyItsNewestLines() {
    server.run(() -> IntStream.range(0, 70).forEach(n -> Wallets.change("ann", 1, "tick")));

    assertThat(balanceOf(ann)).isEqualTo(70);
    assertThat(server.call(() -> Wallets.LINES.by("player", "number").page(null, 100)).rows())
        .hasSize(Wallets.KEPT_LINES);
  }

  @Test
  void aLetterWaitsAndGivesItsCoinsOnceToItsOwner() {
    server.run(() -> Wallets.change("ann", 10, "quest"));
    bob.logout();
    ann.request(new Post("bob", "Thanks!", 3));
    crash();

    Letter letter = bob.request(new ReadMail(null)).letters().get(0);
    assertThat(letter.text()).isEqualTo("Thanks!");
    assertThat(ann.refusalOf(new TakeLetter(letter.id()))).isEqualTo("no_such_letter");
    bob.request(new TakeLetter(letter.id()));
    assertThat(bob.refusalOf(new TakeLetter(letter.id()))).isEqualTo("no_such_letter");
    assertThat(balanceOf(ann)).isEqualTo(7);
    assertThat(balanceOf(bob)).isEqualTo(3);
  }

  @Test
  void aMailboxIsBoundedAndReadsNewestFirst() {
    assertThat(ann.refusalOf(new Post("bob", "x".repeat(501), 0))).isEqualTo("bad_letter");
    assertThat(ann.refusalOf(new Post("bob", "", -1))).isEqualTo("bad_letter");
    assertThat(ann.refusalOf(new Post("bob", "", 1))).isEqualTo("too_few_coins");
    forOthers(95, other -> Mail.post(other, new Post("bob", "\0".repeat(500), 0)));
    bob.takeEvents(Letter.class);
    for (int i = 0; i < 5; i++) {
      server.advance(Duration.ofSeconds(1));
      ann.request(new Post("bob", "no. " + i, 0));
    }
    assertThat(bob.takeEvents(Letter.class)).hasSize(5);
    assertThat(ann.refusalOf(new Post("bob", "", 0))).isEqualTo("mailbox_full");

    Letters first = bob.request(new ReadMail(null));
    assertThat(first.letters()).extracting(Letter::text).startsWith("no. 4", "no. 3");
    bob.request(new TakeLetter(bob.request(new ReadMail(first.next())).letters().get(9).id()));
    assertThat(ann.refusalOf(new Post("bob", "", 0))).isEqualTo("too_many_letters");
  }

  private void crash() {
    server.crash();
    server.start();
    logIn();
  }

  private static long balanceOf(TestPlayer player) {
    return player.request(new Statement()).get(0).balance();
  }

  /** Creates the offline players p0, p1 and so on, and acts for each. */
  private void forOthers(int count, Consumer<String> action) {
    server.run(
        () -> {
          for (int i = 0; i < count; i++) {
            Accounts.get().create("p" + i);
            action.accept("p" + i);
          }
        });
  }
}
