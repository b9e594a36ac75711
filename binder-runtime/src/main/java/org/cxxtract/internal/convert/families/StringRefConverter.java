package org.cxxtract.internal.convert.families;

import java.lang.foreign.MemorySegment;
import java.util.HashSet;
import java.util.Set;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.Use;
import org.cxxtract.internal.life.spi.Destructor;
import org.cxxtract.internal.memory.Downcalls;
import org.cxxtract.internal.memory.Scratch;
import org.cxxtract.internal.meta.Member;
import org.cxxtract.internal.meta.OperandInfo;
import org.cxxtract.internal.type.Failures;
import org.cxxtract.internal.type.NativeType;
import org.cxxtract.internal.view.Cells;

/**
 * A {@code Ref} that stands for a {@code std::string} during one call. Nothing else can reach that
 * string, so it needs no wrapper and no life, and this calls its carrier's stubs directly.
 *
 * @param general for null, and for any {@code Ref} that is not in a Java array
 */
record StringRefConverter(
    Use use, ElementsConverter general, Stub fromJava, Stub toJava, Destructor destructor)
    implements Converter {
  /** One of the carrier's calls, with the converter of the text that it takes or gives. */
  private record Stub(MemorySegment function, TextConverter text) {
    /** Returns null unless the call only copies text. The operand is a parameter's index, or -1. */
    static Stub find(NativeType carrier, String name, int operand) {
      for (Member member : carrier.declaration.members()) {
        if (member.name().equals(name)
            && member.isNative()
            && member.parameterCount() == operand + 1
            && member.operand(operand).carrier() == null) {
          Use.Place place = operand < 0 ? Use.Place.RESULT : Use.Place.ARGUMENT;
          if (Converters.of(member, operand, place, carrier.library) instanceof TextConverter text
              && text.isSized()
              && !text.use().retained()) {
            return new Stub(carrier.library.find(member.info().call().symbol()), text);
          }
        }
      }
      return null;
    }

    long call(long first, long second) {
      long slot = Downcalls.call(function, first, second);
      Throwable failure = Failures.of(text.use().library(), slot);
      if (failure != null) {
        Failures.throwIfAny(failure.fillInStackTrace());
      }
      return slot;
    }
  }

  private static final class Temporary {
    final Cells<Object> ref;
    long string;
    long buffer;

    Temporary(Cells<Object> ref) {
      this.ref = ref;
    }
  }

  /** Returns one in place of a parameter's converter if it suits, and else that converter. */
  static Converter orElse(ElementsConverter general, OperandInfo operand) {
    CarrierConverter carrier = general.carrier();
    if (carrier == null
        || !general.isRef()
        || general.cpp().isTargetConst()
        || general.minLength() > 1
        || general.use().retained()
        || !operand.isBare()) {
      return general;
    }
    NativeType type = carrier.object().type();
    Stub fromJava = type.isPlain() ? null : Stub.find(type, "fromJava", 0);
    Stub toJava = fromJava == null ? null : Stub.find(type, "toJava", -1);
    return toJava == null || type.destructor() == null
        ? general
        : new StringRefConverter(general.use(), general, fromJava, toJava, type.destructor());
  }

  @Override
  public Set<Trait> traits() {
    Set<Trait> traits = new HashSet<>(general.traits());
    traits.add(Trait.SCRATCH);
    return traits;
  }

  @Override
  public void check(Object value) {
    if (!(value instanceof Cells)) {
      general.check(value);
    }
  }

  @Override
  @SuppressWarnings("unchecked")
  public Object hold(Object value) {
    return value instanceof Cells ? new Temporary((Cells<Object>) value) : general.hold(value);
  }

  @Override
  public long lower(Object held, Scratch scratch) {
    if (!(held instanceof Temporary temporary)) {
      return general.lower(held, scratch);
    }
    Object value = temporary.ref.get(0);
    long mark = scratch.mark();
    TextConverter text = fromJava.text;
    temporary.string = fromJava.call(text.lower(value != null ? value : text.empty(), scratch), 0);
    scratch.reset(mark);
    temporary.buffer = scratch.allocate(BUFFER_SIZE);
    return temporary.string;
  }

  @Override
  public long count(Object value, Object held, long slot) {
    return held instanceof Temporary ? 1 : general.count(value, held, slot);
  }

  @Override
  public Object update(Object value, Object held, long slot) {
    return held instanceof Temporary ? null : general.update(value, held, slot);
  }

  @Override
  public void publish(Object held) {
    if (held instanceof Temporary temporary) {
      long slot = toJava.call(temporary.string, temporary.buffer);
      temporary.ref.set(0, toJava.text.lift(slot, temporary.buffer, -1));
    } else {
      general.publish(held);
    }
  }

  @Override
  public void release(Object value, Object held) {
    if (!(held instanceof Temporary temporary)) {
      general.release(value, held);
    } else if (temporary.string != 0) {
      destructor.destroy(temporary.string);
    }
  }
}
