package io.sgs.engine.session;

import io.sgs.auth.Identity;
import io.sgs.engine.commit.Effect;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.Listeners;
import io.sgs.engine.txn.Transaction;
import io.sgs.protocol.ChannelInfo;
import java.util.List;
import java.util.Optional;

/** Takes over the sessions that a lone server's last shutdown or crash cut off. */
public final class RecoveredSessions {
  private static final int PER_PAGE = 1024;

  private record Adopt(Session session, LoginRecord login, Identity identity) implements Effect {
    @Override
    public void apply() {
      session.adopt(login, identity);
      session.begin();
    }
  }

  private final Store store;
  private final Sessions sessions;

  public RecoveredSessions(Store store, Sessions sessions) {
    this.store = store;
    this.sessions = sessions;
  }

  /**
   * Brings back the resumable ones, with their channels and their unacknowledged messages, and
   * returns the stored checkpoint. Call it before any transaction. Each goes on once it is adopted.
   */
  public Checkpoint recover() {
    Checkpoint checkpoint = Checkpoint.read(store, Home.LONE_NODE);
    var recovery = new LogRecovery(store, checkpoint, sessions.resumable);
    for (Version stored : store.scan(KeyRange.all(Space.RESUME), Integer.MAX_VALUE)) {
      long id = stored.key().number();
      Resumption resumption = sessions.newResumption();
      resumption.session().storedAs(id, Listeners.NONE);
      resumption.recover(stored.parse(ResumeRecord::decode));
      resumption.setHandledCount(ResumeRecord.readHandled(store, id));
      for (Version member : store.scan(KeyRange.under(Space.MEMBERSHIP, id), Integer.MAX_VALUE)) {
        long channelId = member.key().second();
        String name = store.read(Key.of(Space.OBJECT, channelId)).parse(ChannelLayout::name);
        var channel = new ChannelInfo(channelId, name);
        recovery.addMember(sessions.dispatcher.rejoin(channel, resumption.session()), id);
      }
    }
    recovery.run();
    long end = sessions.resumable.log.dispatched();
    sessions.resumable.all().forEach(resumption -> resumption.lowerCeiling(end));
    return checkpoint;
  }

  /**
   * Adopts one page of login records. Once the transaction is released, the resumable sessions wait
   * for their clients and the rest depart. Call it before any login.
   *
   * @return the range that is left, if any
   */
  public Optional<KeyRange> adopt(Transaction txn, KeyRange range) {
    List<Version> page = store.scan(range, PER_PAGE);
    for (Version stored : page) {
      LoginRecord login = LoginRecord.decode(stored);
      txn.attempt().add(new Adopt(sessionFor(txn, login.sessionId()), login, login.identity(txn)));
    }
    return page.size() < PER_PAGE
        ? Optional.empty()
        : Optional.of(range.after(page.get(page.size() - 1).key()));
  }

  private Session sessionFor(Transaction txn, long id) {
    Resumption recovered = sessions.resumable.find(id);
    if (recovered == null) {
      return sessions.newEndedSession();
    }
    ResumeRecord stored = ResumeRecord.read(txn, id);
    if (stored != null) {
      stored.withCeilingAtMost(recovered.ceiling()).write(txn, id);
    }
    return recovered.session();
  }
}
