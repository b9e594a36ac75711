package org.cxxtract.internal.convert;

import java.util.Set;
import org.cxxtract.internal.memory.Scratch;

/** A value too wide for a slot, which crosses in memory of its size. */
public interface BufferedValueConverter extends Converter {
  @Override
  default Set<Trait> traits() {
    return Set.of(Trait.SCRATCH, Trait.BUFFERED);
  }

  @Override
  default long lower(Object held, Scratch scratch) {
    long address = scratch.allocate(size());
    store(address, held, null);
    return address;
  }

  @Override
  default Object lift(long slot, long buffer, long length) {
    return load(buffer, null, -1);
  }
}
