package org.cxxtract.internal.convert.families;

import java.util.Set;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.life.values.LooseValue;
import org.cxxtract.internal.memory.Scratch;

/**
 * A small struct that C++ builds in scratch memory, and that Java takes into its own fields.
 *
 * @param prototype a value of the class that is all zeros
 */
public record LooseResultConverter(Use use, LooseValue prototype, LooseValue.Shape shape)
    implements Converter {
  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.BUFFERED);
  }

  /** What C++ leaves unwritten is zero, as in a slab. */
  @Override
  public long buffer(Scratch scratch) {
    return shape.write(scratch.allocate(LooseValue.MAX_SIZE), prototype);
  }

  @Override
  public Object lift(long slot, long buffer, long length) {
    return prototype.with$(
        shape,
        shape.read(buffer, 0),
        shape.read(buffer, 1),
        shape.read(buffer, 2),
        shape.read(buffer, 3));
  }
}
