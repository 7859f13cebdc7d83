package io.sgs.simulation.net;

import io.netty.buffer.AbstractByteBufAllocator;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.UnpooledHeapByteBuf;

/**
 * Gives out heap buffers, which a killed process can abandon, and counts those not yet released.
 */
final class CountedBuffers extends AbstractByteBufAllocator {
  private long held;

  long held() {
    return held;
  }

  @Override
  protected ByteBuf newHeapBuffer(int capacity, int maxCapacity) {
    held++;
    return new UnpooledHeapByteBuf(this, capacity, maxCapacity) {
      @Override
      protected void deallocate() {
        super.deallocate();
        held--;
      }
    };
  }

  @Override
  protected ByteBuf newDirectBuffer(int capacity, int maxCapacity) {
    return newHeapBuffer(capacity, maxCapacity);
  }

  @Override
  public boolean isDirectBufferPooled() {
    return false;
  }
}
