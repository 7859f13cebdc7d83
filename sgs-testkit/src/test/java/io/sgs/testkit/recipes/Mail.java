package io.sgs.testkit.recipes;

import io.sgs.app.AppContext;
import io.sgs.records.Api;
import io.sgs.records.Events;
import io.sgs.records.Feature;
import io.sgs.records.Refusal;
import io.sgs.records.Request;
import io.sgs.tables.Page;
import io.sgs.tables.Query;
import io.sgs.tables.Table;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class Mail implements Feature {
  record Letter(long id, String to, String from, Instant sent, String text, int coins)
      implements Serializable {}

  record Post(String to, String text, int coins) implements Request<Void> {}

  record ReadMail(@Nullable String cursor) implements Request<Letters> {}

  record TakeLetter(long id) implements Request<Void> {}

  record Letters(List<Letter> letters, @Nullable String next) {}

  static final Table<Letter> LETTERS =
      Table.of("mail", Letter.class, "id").index("to", "sent").index("to", "from");

  @Override
  public void declare(Api api) {
    api.include(LETTERS);
    api.event(Letter.class);
    api.handle(Post.class, (session, it) -> post(session.getName(), it));
    api.answer(ReadMail.class, (session, it) -> read(session.getName(), it.cursor()));
    api.handle(TakeLetter.class, (session, it) -> take(session.getName(), it.id()));
  }

  static void post(String me, Post post) {
    Checks.requireOther(me, post.to());
    Checks.require(post.text().length() <= 500 && post.coins() >= 0, "bad_letter");
    Query<Letter> mailbox = LETTERS.by("to", "from").equalTo(post.to());
    Checks.require(mailbox.page(null, 100).rows().size() < 100, "mailbox_full");
    Checks.require(mailbox.equalTo(me).page(null, 5).rows().size() < 5, "too_many_letters");
    if (post.coins() > 0) {
      Wallets.change(me, -post.coins(), "mail to " + post.to());
    }
    deliver(post.to(), me, post.text(), post.coins());
  }

  static void deliver(String to, String from, String text, int coins) {
    var letter =
        new Letter(LETTERS.newId(), to, from, AppContext.getTaskManager().now(), text, coins);
    LETTERS.put(letter);
    Events.send(to, letter);
  }

  static Letters read(String me, @Nullable String cursor) {
    Page<Letter> page = LETTERS.by("to", "sent").equalTo(me).descending().page(cursor, 10);
    return new Letters(page.rows(), page.next());
  }

  static void take(String me, long id) {
    Letter letter = LETTERS.remove(id);
    if (letter == null || !letter.to().equals(me)) {
      throw new Refusal("no_such_letter"); // This puts another player's letter back.
    }
    if (letter.coins() > 0) {
      Wallets.change(me, letter.coins(), "mail from " + letter.from());
    }
  }
}
