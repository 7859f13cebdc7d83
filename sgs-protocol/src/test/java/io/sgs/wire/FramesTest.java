package io.sgs.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FramesTest {
  private final ByteBuf out = Unpooled.buffer();

  private static ByteBuf hex(String digits) {
    return Unpooled.wrappedBuffer(ByteBufUtil.decodeHexDump(digits));
  }

  @Test
  void loginHasAFeatureByteOnlyWhenThereAreFeatures() {
    Frames.writeLogin(out, "a", "b", 0);
    Frames.writeLogin(out, "a", "b", Frames.FEATURE_DISCONNECT_REASON);
    assertThat(ByteBufUtil.hexDump(out))
        .isEqualTo("00081005000161000162" + "0009100500016100016201");
  }

  @Test
  void handlerSeesOneWholeFrameAndNothingBeyondIt() {
    ByteBuf in = hex("000330aabb" + "000140" + "000330cc");
    List<String> frames = new ArrayList<>();
    Frames.Handler handler = (op, body) -> frames.add(op + ":" + ByteBufUtil.hexDump(body));
    assertThat(Frames.read(in, handler)).isTrue();
    assertThat(Frames.read(in, handler)).isTrue();
    assertThat(Frames.read(in, handler)).isFalse();
    assertThat(frames).containsExactly("48:aabb", "64:");
    assertThat(ByteBufUtil.hexDump(in)).isEqualTo("000330cc");
  }

  @Test
  void bodyTooLongForAFrameIsRefusedBeforeAnyByteIsWritten() {
    assertThatThrownBy(() -> Frames.writeBytes(out, Opcodes.MESSAGE, new byte[65_535]))
        .isInstanceOf(IllegalArgumentException.class);
    assertThat(out.isReadable()).isFalse();
    Frames.writeBytes(out, Opcodes.MESSAGE, new byte[65_534]);
    assertThat(ByteBufUtil.hexDump(out, 0, 3)).isEqualTo("ffff30");
  }

  @Test
  void everyCharIsWrittenAsDataOutputWritesIt() throws IOException {
    for (int first = 0; first <= Character.MAX_VALUE; first += 0x1000) {
      StringBuilder chars = new StringBuilder();
      for (int c = first; c < first + 0x1000; c++) {
        chars.append((char) c);
      }
      ByteArrayOutputStream expected = new ByteArrayOutputStream();
      new DataOutputStream(expected).writeUTF(chars.toString());
      WireStrings.write(out, chars.toString());
      assertThat(ByteBufUtil.getBytes(out)).isEqualTo(expected.toByteArray());
      assertThat(WireStrings.read(out)).isEqualTo(chars.toString());
    }
  }

  @Test
  void everyCharacterIsReadFromPlainUtf8() {
    for (int first = 0; first <= Character.MAX_CODE_POINT; first += 0x1000) {
      StringBuilder text = new StringBuilder();
      IntStream.range(first, first + 0x1000)
          .filter(c -> Character.getType(c) != Character.SURROGATE)
          .forEach(text::appendCodePoint);
      byte[] plain = text.toString().getBytes(UTF_8);
      assertThat(WireStrings.read(out.writeShort(plain.length).writeBytes(plain)))
          .isEqualTo(text.toString());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "00",
        "000261",
        "0001ff",
        "000180",
        "0001c3",
        "0002c341",
        "0003f09f9880",
        "0004f08fbfbf",
        "0004f4908080",
        "0004f8908080"
      })
  void brokenStringIsMalformed(String bytes) {
    assertThatThrownBy(() -> WireStrings.read(hex(bytes)))
        .isInstanceOf(MalformedFrameException.class);
  }

  @Test
  void channelIdsHaveTheFormOfBigInteger() {
    for (int bit = 0; bit < 63; bit++) {
      for (long id : new long[] {(1L << bit) - 1, 1L << bit, Long.MAX_VALUE}) {
        ChannelIds.write(out, id);
        assertThat(ByteBufUtil.getBytes(out)).isEqualTo(BigInteger.valueOf(id).toByteArray());
        assertThat(ChannelIds.readRest(out)).isEqualTo(id);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"00", "0000", "000201", "0009010203040506070809"})
  void brokenChannelIdIsMalformed(String bytes) {
    assertThatThrownBy(() -> ChannelIds.readPrefixed(hex(bytes)))
        .isInstanceOf(MalformedFrameException.class);
  }
}
