package org.cxxtract.internal.convert;

import java.util.Set;
import org.cxxtract.internal.life.Ownership;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.memory.Scratch;
import org.cxxtract.internal.type.SpecialMembers;

/** A class as a parameter that also takes whatever converts to it. */
record ImplicitConverter(Use use, ObjectConverter target) implements Converter {
  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.GUARDED, Trait.RELEASES);
  }

  @Override
  public Object hold(Object value) {
    if (value == null || Wrapper.of(value).type.derivesFrom(target.type())) {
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
    if (held instanceof Wrapper made && made != Wrapper.of(value) && !use.retained()) {
      Ownership.dispose(made);
    }
  }
}
