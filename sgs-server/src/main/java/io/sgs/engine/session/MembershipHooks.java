package io.sgs.engine.session;

import io.sgs.app.Channel;
import io.sgs.app.ChannelListener;
import io.sgs.app.ClientSession;

/** Knows which listener classes care about joins and leaves. */
final class MembershipHooks {
  private static final ClassValue<Boolean> OVERRIDDEN =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return overrides(type, "memberJoined") || overrides(type, "memberLeft");
        }
      };

  private MembershipHooks() {}

  static boolean areOverriddenBy(ChannelListener listener) {
    return OVERRIDDEN.get(listener.getClass());
  }

  private static boolean overrides(Class<?> type, String method) {
    try {
      return type.getMethod(method, Channel.class, ClientSession.class).getDeclaringClass()
          != ChannelListener.class;
    } catch (NoSuchMethodException impossible) {
      throw new LinkageError(method, impossible);
    }
  }
}
