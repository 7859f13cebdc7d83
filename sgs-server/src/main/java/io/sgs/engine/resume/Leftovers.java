package io.sgs.engine.resume;

import io.sgs.auth.Identity;
import io.sgs.engine.delivery.Checkpoint;
import io.sgs.engine.delivery.DeliveryLog;
import io.sgs.engine.delivery.Recovery;
import io.sgs.engine.session.LoginRecord;
import io.sgs.engine.session.Session;
import io.sgs.engine.session.SessionChannels;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.Transaction;
import java.util.List;
import java.util.Optional;

/** Takes over the sessions that a lone server's last shutdown or crash cut off. */
public final class Leftovers {
  private static final int PER_PAGE = 1024;

  private final Store store;
  private final Resumption resumption;
  private final SessionChannels channels;

  public Leftovers(Store store, Resumption resumption, SessionChannels channels) {
    this.store = store;
    this.resumption = resumption;
    this.channels = channels;
  }

  /**
   * Brings back the resumable ones, with their channels and their unacknowledged messages. Call it
   * before any transaction. Each goes on once it is adopted.
   */
  public void recover() {
    DeliveryLog log = resumption.log();
    Checkpoint checkpoint = Checkpoint.read(store, log.node());
    resumption.startFrom(checkpoint);
    var recovery = new Recovery(store, log, checkpoint, resumption.all());
    for (Version stored : store.scan(KeyRange.all(Space.RESUME), Integer.MAX_VALUE)) {
      long id = stored.key().number();
      var session = new ResumableSession(resumption);
      session.recoverAtBoot(
          id, stored.parse(ResumeRecord::decode), ResumeRecord.readHandled(store, id));
      resumption.add(session);
      channels.rejoin(store, id, session).forEach(channel -> recovery.addMember(channel, id));
    }
    recovery.run();
    resumption.all().values().forEach(session -> session.recoveredThrough(log.released()));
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
      Session session = sessionFor(txn, login.sessionId());
      Identity identity = login.identity(txn);
      txn.attempt()
          .onRelease(
              () -> {
                session.adopt(identity, login.sessionId(), login.listener(), 0);
                session.begin();
              },
              0);
    }
    return page.size() < PER_PAGE
        ? Optional.empty()
        : Optional.of(range.after(page.get(page.size() - 1).key()));
  }

  private Session sessionFor(Transaction txn, long id) {
    ResumableSession recovered = resumption.find(id);
    if (recovered == null) {
      return resumption.sessions().newEndedSession();
    }
    ResumeRecord stored = ResumeRecord.read(txn, id);
    if (stored != null) {
      stored.bootedAt(recovered.ceiling()).write(txn, id);
    }
    return recovered;
  }
}
