package org.cxxtract.internal.leaf;

import java.lang.classfile.Opcode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Finds what a leaf does with the addresses in its slots. */
public final class SlotUses {
  private static final int LONG_CONSTANT = LeafCompiler.CONSTANT + 1;

  /** The operand is that of one byte, or -1. */
  private record Step(int opcode, int operand) {}

  private final List<Step> steps = new ArrayList<>();

  public SlotUses(byte[] leaf) {
    for (int at = 2; at < leaf.length; ) {
      int opcode = Byte.toUnsignedInt(leaf[at++]);
      steps.add(new Step(opcode, hasOperand(opcode) ? Byte.toUnsignedInt(leaf[at++]) : -1));
      boolean isInNumber = opcode >= LeafCompiler.CONSTANT && opcode < LeafCompiler.CONSTANT + 4;
      while (isInNumber) {
        isInNumber = leaf[at++] < 0;
      }
    }
  }

  private static boolean hasOperand(int opcode) {
    return opcode >= LeafCompiler.LABEL
        || isWithin(opcode, Opcode.ILOAD, Opcode.DSTORE)
        || isWithin(opcode, Opcode.IFEQ, Opcode.GOTO);
  }

  private static boolean isWithin(int opcode, Opcode first, Opcode last) {
    return opcode >= first.bytecode() && opcode <= last.bytecode();
  }

  /** Returns whether a slot serves only to read at fixed offsets. */
  public boolean isOnlyRead(int slot) {
    for (int at : loadsOf(slot)) {
      boolean hasOffset = is(at + 1, LONG_CONSTANT) && is(at + 2, Opcode.LADD.bytecode());
      if (!is(at - 1, LeafCompiler.MEMORY) || !is(at + (hasOffset ? 3 : 1), LeafCompiler.GET)) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether a slot is only where accesses start, and the stub's own result. */
  public boolean isOnlyAccessed(int slot) {
    for (int at : loadsOf(slot)) {
      if (!is(at - 1, LeafCompiler.MEMORY) && !is(at + 1, Opcode.LRETURN.bytecode())) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether every access starts at one slot, so that it follows no pointer. */
  public boolean staysWithin(int slot) {
    for (int at = 0; at < steps.size(); at++) {
      if (is(at, LeafCompiler.MEMORY) && !loads(at + 1, slot)) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether every write starts at one of two slots. A negative one is none. */
  public boolean writesOnlyTo(int first, int second) {
    Deque<Integer> begun = new ArrayDeque<>();
    for (int at = 0; at < steps.size(); at++) {
      if (is(at, LeafCompiler.MEMORY)) {
        begun.push(at + 1);
      } else if (is(at, LeafCompiler.GET)) {
        begun.pop();
      } else if (is(at, LeafCompiler.SET)) {
        int start = begun.pop();
        if (!loads(start, first) && !loads(start, second)) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean loads(int at, int slot) {
    return is(at, Opcode.LLOAD.bytecode()) && steps.get(at).operand == 2 * slot;
  }

  private List<Integer> loadsOf(int slot) {
    List<Integer> loads = new ArrayList<>();
    for (int at = 0; at < steps.size(); at++) {
      if (loads(at, slot)) {
        loads.add(at);
      }
    }
    return loads;
  }

  private boolean is(int at, int opcode) {
    return at >= 0 && at < steps.size() && steps.get(at).opcode == opcode;
  }
}
