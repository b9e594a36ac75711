package org.cxxtract.internal.convert.families;

import java.util.Set;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.life.Closing;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.memory.Scratch;
import org.cxxtract.internal.type.SpecialMembers;

/** A class as a parameter that also takes whatever converts to it. */
record ImplicitConverter(Use use, ObjectConverter target) implements Converter {
  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.GUARDED, Trait.RELEASES);
  }

  private boolean isExact(Object value) {
    return value == null || Wrapper.of(value).type.derivesFrom(target.type());
  }

  @Override
  public Object hold(Object value) {
    if (isExact(value)) {
      return target.hold(value);
    }
    return target.hold(SpecialMembers.convert(Wrapper.of(value), target.type()));
  }

  @Override
  public long lower(Object held, Scratch scratch) {
    return target.lower(held, scratch);
  }

  @Override
  public void release(Object value, Object held) {
    if (held instanceof Wrapper made && !isExact(value) && !use.retained()) {
      Closing.dispose(made);
    }
  }
}
