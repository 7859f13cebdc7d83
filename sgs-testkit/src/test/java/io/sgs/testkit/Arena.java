package io.sgs.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.Delivery;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.app.Task;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** A small game that echoes, has one channel, and keeps a stored diary. */
public final class Arena implements AppListener, ManagedObject, Serializable {
  private static final long serialVersionUID = 1;

  final List<String> diary = new ArrayList<>();

  static Arena get() {
    return (Arena) AppContext.getDataManager().getBinding("arena");
  }

  static List<String> diaryOf(TestServer server) {
    return server.binding("arena", Arena.class).diary;
  }

  static ByteBuffer bytes(String text) {
    return ByteBuffer.wrap(text.getBytes(UTF_8));
  }

  @Override
  public void initialize(Properties props) {
    if (props.containsKey("broken")) {
      throw new ArithmeticException("no world");
    }
    AppContext.getDataManager().setBinding("arena", this);
    AppContext.getChannelManager().createChannel("all", null, Delivery.RELIABLE);
  }

  @Override
  public void started(Properties props) {
    if (props.containsKey("motto")) {
      diary.add(props.getProperty("motto"));
    }
  }

  @Override
  public ClientSessionListener loggedIn(ClientSession session) {
    if (session.getName().equals("cheat")) {
      session.disconnect("No cheats.");
      return null;
    }
    AppContext.getChannelManager().getChannel("all").join(session);
    return new Fighter(AppContext.getDataManager().createReference(session), session.getName());
  }

  /** Writes its text and the time in the diary. */
  record Note(String text) implements Task, Serializable {
    @Override
    public void run() {
      if (text.equals("fail")) {
        throw new ArithmeticException("in a task");
      }
      get().diary.add(text + " " + AppContext.getTaskManager().now());
    }
  }

  private record Fighter(ManagedReference<ClientSession> session, String name)
      implements ClientSessionListener, Serializable {
    @Override
    public void receivedMessage(ByteBuffer message) {
      switch (UTF_8.decode(message.duplicate()).toString()) {
        case "fail" -> {
          session.get().send(bytes("never sent"));
          throw new ArithmeticException("in a listener");
        }
        case "kick" -> session.get().disconnect("Kicked.");
        case "roll" ->
            session.get().send(bytes("" + AppContext.getTaskManager().random().nextLong()));
        default -> session.get().send(message);
      }
    }

    @Override
    public void disconnected(boolean graceful) {
      get().diary.add(name + (graceful ? " left" : " was lost"));
    }
  }
}
