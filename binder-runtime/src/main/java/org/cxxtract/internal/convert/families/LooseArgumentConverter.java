package org.cxxtract.internal.convert.families;

import java.util.EnumSet;
import java.util.Set;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.life.spi.ObjectType;
import org.cxxtract.internal.life.values.LooseValue;
import org.cxxtract.internal.memory.Scratch;

/**
 * A small struct whose address C++ cannot see, so that a loose one need not be placed.
 *
 * @param placed what takes any other object
 */
public record LooseArgumentConverter(Converter placed, ObjectType type, LooseValue.Shape shape)
    implements Converter {
  @Override
  public Use use() {
    return placed.use();
  }

  @Override
  public Set<Trait> traits() {
    Set<Trait> traits = EnumSet.of(Trait.SCRATCH);
    traits.addAll(placed.traits());
    return traits;
  }

  @Override
  public Object hold(Object value) {
    return LooseValue.isLoose(value, type) ? value : placed.hold(value);
  }

  @Override
  public long lower(Object held, Scratch scratch) {
    return held instanceof LooseValue value
        ? shape.write(scratch.allocate(LooseValue.MAX_SIZE), value)
        : placed.lower(held, scratch);
  }

  @Override
  public void release(Object value, Object held) {
    placed.release(value, held);
  }
}
