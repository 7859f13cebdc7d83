package io.sgs.launcher.everytype;

import io.sgs.records.Request;
import java.util.List;

/** Names that Java allows, and that mean something else in C# or in its client. */
@SuppressWarnings({
  "JavaLangClash",
  "UnicodeInCode",
  "IdentifierName",
  "InconsistentCapitalization"
})
final class AwkwardNames {
  private AwkwardNames() {}

  record Client(
      int client,
      Task task,
      String string,
      System system,
      List<Kind> kinds,
      api apiValue,
      Json json,
      Größe größe)
      implements Request<Client> {}

  record Task(int namespace, int event, int params, int getType, int toJson, int requestName) {}

  record String(int url, int Url, int URL, int max_hp, int maxHp, int $, int _1st) {}

  record System(int value, int x, int json, Clone copy) {}

  record Clone(int Clone, int equalityContract, int printMembers, List<PrintMembers> all) {}

  record PrintMembers(int Clone) {}

  record api(int version) {}

  record Größe(int 名前, int €) {}

  enum Kind {
    KIND,
    UNRECOGNIZED,
    A_B,
    AB,
    Ab,
    value__
  }

  sealed interface Json {
    record Unrecognized() implements Json {}

    record ApiCodecs(int body) implements Json {}
  }
}
