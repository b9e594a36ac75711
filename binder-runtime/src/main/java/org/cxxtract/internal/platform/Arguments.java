package org.cxxtract.internal.platform;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.cxxtract.internal.platform.spi.Processor;

/**
 * Where a C function expects its arguments: integers and floats fill their own registers, and what
 * is left goes on the stack in order.
 *
 * <p>On Windows the first four have a register of each kind, by their position. If one is a float,
 * all four are passed as variable doubles, which go in both. So one signature serves every mixture.
 *
 * @param <S> what stands for a slot
 */
public final class Arguments<S> {
  private static final int INTEGER_REGISTERS =
      Platform.IS_WINDOWS ? 4 : Processor.IS_AARCH64 ? 8 : 6;
  private static final int FLOAT_REGISTERS = 8;

  private final List<S> integers = new ArrayList<>();
  private final List<S> floats = new ArrayList<>();
  private final List<S> stack = new ArrayList<>();
  private boolean areVariadic;

  /**
   * Fills a block with variable arguments: a double for each register, and then integers. On
   * Windows they are simply in order.
   */
  public static final class Varargs {
    public static final int DOUBLES = FLOAT_REGISTERS;
    public static final int INTEGERS = 24;

    /** How many fit, in words. */
    public static final String ROOM =
        Platform.IS_WINDOWS
            ? Integer.toString(DOUBLES + INTEGERS)
            : INTEGERS + " integers, and 8 doubles less the fixed ones";

    /** In a direct call, how many of the integers travel in registers; -1 for a stub. */
    private final int freeRegisters;

    /** The end of the block's doubles that may be used. A stub passes them after its own. */
    private final int floatsEnd;

    private int floats;
    private int inRegisters;
    private int onStack;
    private int placed;

    /**
     * Takes how many registers of each kind the fixed arguments use, with -1 integers for a stub.
     */
    public Varargs(int fixedIntegers, int fixedFloats) {
      freeRegisters = fixedIntegers < 0 ? -1 : Math.max(0, INTEGER_REGISTERS - fixedIntegers);
      floats = fixedIntegers < 0 ? 0 : fixedFloats;
      floatsEnd = fixedIntegers < 0 ? DOUBLES - fixedFloats : DOUBLES;
      onStack = Math.max(freeRegisters, 0);
    }

    /** Returns the index in the block of the next argument, or -1 if there is no room. */
    public int place(boolean isFloating) {
      if (Platform.IS_WINDOWS) {
        return placed < DOUBLES + INTEGERS ? placed++ : -1;
      }
      if (isFloating && floats < floatsEnd) {
        return floats++;
      }
      int index = !isFloating && inRegisters < freeRegisters ? inRegisters++ : onStack++;
      return index >= INTEGERS || (isFloating && freeRegisters < 0) ? -1 : DOUBLES + index;
    }
  }

  public void add(S slot, boolean isFloating) {
    if (Platform.IS_WINDOWS) {
      areVariadic |= isFloating && integers.size() < INTEGER_REGISTERS;
      (integers.size() < INTEGER_REGISTERS ? integers : stack).add(slot);
    } else if (isFloating) {
      (floats.size() < FLOAT_REGISTERS ? floats : stack).add(slot);
    } else {
      (integers.size() < INTEGER_REGISTERS ? integers : stack).add(slot);
    }
  }

  /** Adds every slot of a block that {@link Varargs} fills. */
  public void addVarargs(List<S> block) {
    int doubles = Platform.IS_WINDOWS ? 0 : Varargs.DOUBLES;
    floats.addAll(block.subList(floats.size(), doubles));
    for (S slot : block.subList(doubles, block.size())) {
      add(slot, false);
    }
  }

  /** Returns whether the signature must say so, though the function may not be. */
  public boolean areVariadic() {
    return areVariadic;
  }

  /** Lists what to pass as integers, so that those for the stack land there. */
  public List<S> integers(S padding) {
    if (areVariadic) {
      return stack;
    }
    List<S> all = stack.isEmpty() ? integers : padded(integers, INTEGER_REGISTERS, padding);
    all.addAll(stack);
    return all;
  }

  /** Lists what to pass as doubles: nothing, or one for every register. */
  public List<S> floats(S padding) {
    if (areVariadic) {
      return padded(integers, INTEGER_REGISTERS, padding);
    }
    return floats.isEmpty() ? floats : padded(floats, FLOAT_REGISTERS, padding);
  }

  private static <S> List<S> padded(List<S> slots, int size, S padding) {
    List<S> all = new ArrayList<>(slots);
    all.addAll(Collections.nCopies(size - slots.size(), padding));
    return all;
  }
}
