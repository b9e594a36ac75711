package org.cxxtract.internal.convert.families;

import java.util.Set;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.convert.VaListView;
import org.cxxtract.internal.life.Handle;
import org.cxxtract.internal.memory.Scratch;

/**
 * A {@code va_list}: one that a callback was given, or else values for the stub to make one of.
 *
 * @param values null unless Java's type is {@code Object...}, in which a given one comes alone
 */
public record VaListConverter(Use use, VarargsConverter values) implements Converter {
  /** Added to the address of a given one, as va_list.h expects. */
  private static final long IS_GIVEN = 1;

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.GUARDED, Trait.SCRATCH, Trait.UPDATES, Trait.RELEASES);
  }

  @Override
  public Object hold(Object value) {
    Object lone = value instanceof Object[] all && all.length == 1 ? all[0] : value;
    if (lone instanceof VaListView given) {
      return given.list();
    }
    if (values == null) {
      use.isNull(value, false);
      throw use.refuse("must be a VaList that a callback was given");
    }
    return values.hold(value);
  }

  @Override
  public long lower(Object held, Scratch scratch) {
    return held instanceof Handle list ? list.address + IS_GIVEN : values.lower(held, scratch);
  }

  @Override
  public Object update(Object value, Object held, long slot) {
    return held instanceof Object[] ? values.update(value, held, slot) : null;
  }

  @Override
  public void release(Object value, Object held) {
    if (held instanceof Object[]) {
      values.release(value, held);
    }
  }

  @Override
  public Object lift(long slot, long buffer, long length) {
    return new Handle(slot);
  }

  @Override
  public Object finish(Object lifted) {
    VaListView list = new VaListView((Handle) lifted, use.library());
    return values == null ? list : new Object[] {list};
  }
}
