package org.cxxtract.internal.platform.linux;

import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import org.cxxtract.internal.memory.Downcalls;
import org.cxxtract.internal.platform.spi.Image;
import org.cxxtract.internal.platform.spi.Images;
import org.cxxtract.internal.platform.spi.OperatingSystem;
import org.cxxtract.internal.platform.spi.Usage;

/** Linux with glibc. */
public final class Linux implements OperatingSystem {
  private static final int LC_ALL = 6;

  @Override
  public SymbolLookup open(String binding, String library) {
    return DynamicLinker.open(binding, library);
  }

  @Override
  public Images images(String binding, Image stubs, boolean isPrepared) {
    return new MemoryImages(binding, stubs, isPrepared);
  }

  @Override
  public void resetLocale() {
    try (Arena arena = Arena.ofConfined()) {
      long name = arena.allocateFrom("C").address();
      Downcalls.call(DynamicLinker.LIBC.findOrThrow("setlocale"), LC_ALL, name);
    }
  }

  @Override
  public boolean isMapped(long address) {
    return Paging.isMapped(address);
  }

  @Override
  public void discardZeros(long address, long size) {
    Paging.discardZeros(address, size);
  }

  @Override
  public long residentMemory() {
    return ProcessMemory.resident();
  }

  @Override
  public long memoryLimit() {
    return ProcessMemory.limit();
  }

  @Override
  public Usage heapUsage() {
    return Allocator.usage();
  }

  @Override
  public void trimHeap() {
    Allocator.trim();
  }
}
