package io.sgs.perf.bench;

import static com.google.common.base.Preconditions.checkState;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.codec.LengthFieldPrepender;
import io.sgs.wire.Frames;
import io.sgs.wire.Opcodes;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The time to read one message into an array and write it back, when 32 come in one read. Netty's
 * stock length-field codecs do the same job as the baseline.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 4, time = 1)
@Fork(1)
@SuppressWarnings("FutureReturnValueIgnored") // What was written is counted.
public class CodecBenchmark {
  private static final int MESSAGES = 32;

  @Param({"32", "1024"})
  public int payloadBytes;

  private final ByteBuf input = PooledByteBufAllocator.DEFAULT.directBuffer();
  private final EmbeddedChannel ours = channel(new OurEcho());
  private final EmbeddedChannel stock =
      channel(
          new LengthFieldPrepender(2),
          new LengthFieldBasedFrameDecoder(0x10001, 0, 2, 0, 2),
          new StockEcho());

  @Setup
  public void encode() {
    for (int i = 0; i < MESSAGES; i++) {
      Frames.writeBytes(input, Opcodes.MESSAGE, new byte[payloadBytes]);
    }
  }

  @TearDown
  public void release() {
    input.release();
  }

  @Benchmark
  @OperationsPerInvocation(MESSAGES)
  public void sgs() {
    echo(ours);
  }

  @Benchmark
  @OperationsPerInvocation(MESSAGES)
  public void nettyCodecs() {
    echo(stock);
  }

  private static EmbeddedChannel channel(ChannelHandler... handlers) {
    var channel = new EmbeddedChannel(handlers);
    channel.config().setAllocator(PooledByteBufAllocator.DEFAULT);
    return channel;
  }

  private void echo(EmbeddedChannel channel) {
    channel.pipeline().fireChannelRead(input.retainedDuplicate()).fireChannelReadComplete().flush();
    int written = 0;
    for (ByteBuf out = channel.readOutbound(); out != null; out = channel.readOutbound()) {
      written += out.readableBytes();
      out.release();
    }
    checkState(written == input.readableBytes(), "The echo is not as long as the input.");
  }

  private static final class OurEcho extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      var in = (ByteBuf) message;
      ByteBuf out = context.alloc().directBuffer(in.readableBytes());
      Frames.Handler echo = (opcode, body) -> Frames.writeBytes(out, opcode, Frames.readRest(body));
      while (in.isReadable()) {
        checkState(Frames.read(in, echo), "A frame is cut short.");
      }
      in.release();
      context.write(out, context.voidPromise());
    }
  }

  private static final class StockEcho extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      var frame = (ByteBuf) message;
      int opcode = frame.readByte();
      byte[] payload = Frames.readRest(frame);
      frame.release();
      context.write(
          context.alloc().directBuffer(1 + payload.length).writeByte(opcode).writeBytes(payload),
          context.voidPromise());
    }
  }
}
