package io.sgs.engine.web;

import java.util.Map;
import org.junit.jupiter.api.Test;

class BrowserRoomVectorsTest {
  @Test
  void theBrowserClientPassesTheVectorsOfRooms() throws Exception {
    Programs.runClientTests("room-vectors.test.js", Map.of());
  }
}
