package io.sgs.launcher.project;

import static io.sgs.launcher.project.CommandSyntax.WINDOWS;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** NewProjectTest gives the POSIX commands to a real shell. */
class CommandSyntaxTest {
  @Test
  void aPlainWindowsPathIsNotQuoted() {
    assertThat(WINDOWS.enter("D:\\games\\my-game")).isEqualTo("pushd D:\\games\\my-game");
    assertThat(WINDOWS.program("C:\\sgs\\bin\\sgs.cmd")).isEqualTo("C:\\sgs\\bin\\sgs.cmd");
  }

  @Test
  void aWindowsCommandNeverBeginsWithAQuote() {
    assertThat(WINDOWS.enter("D:\\ann's & bob's")).isEqualTo("pushd \"D:\\ann's & bob's\"");
    assertThat(WINDOWS.program("C:\\Program Files\\sgs.cmd"))
        .isEqualTo("C:\\\"Program Files\\sgs.cmd\"");
    assertThat(WINDOWS.program("\\\\host\\a b\\sgs.cmd")).isEqualTo("\\\\\"host\\a b\\sgs.cmd\"");
  }
}
