package org.cxxtract.internal.platform.spi;

import java.lang.foreign.SymbolLookup;

/** What the binder asks of the system. */
public interface OperatingSystem {
  /** Loads a library, given as a path or a name to search for, for the life of the process. */
  SymbolLookup open(String binding, String library);

  /**
   * Begins to load a stub library.
   *
   * @param isPrepared whether it records what it relies on, as those of format 1 do not
   */
  Images images(String binding, Image stubs, boolean isPrepared);

  /** Puts the C library in the "C" locale. */
  void resetLocale();

  /** Returns whether an address is in the memory of this process, and not merely a number. */
  boolean isMapped(long address);

  /** Gives the system the whole pages in some zeros of the heap, which still read as zeros. */
  void discardZeros(long address, long size);

  /** Returns how many bytes are in memory that no file backs, or 0 if that cannot be read now. */
  long residentMemory();

  /** Returns the machine's memory, or the lower limit that this process has been given. */
  long memoryLimit();

  /** Returns the allocator's accounts, which leave out an allocator that keeps none. */
  Usage heapUsage();

  /** Hands the allocator's free pages back to the system. */
  void trimHeap();
}
