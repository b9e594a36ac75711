package org.cxxtract.internal.leaf;

import static java.lang.constant.ConstantDescs.CD_long;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.ConvertInstruction;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.constant.MethodTypeDesc;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.function.Consumer;

/** Turns a leaf's compact form into a method that computes what its stub does. */
public final class LeafCompiler {
  static final byte VERSION = 1;

  static final int CONSTANT = 1;
  static final int LABEL = 224;
  private static final int CALL = 225;
  static final int MEMORY = 226;
  static final int GET = 227;
  static final int SET = 228;
  private static final int BYTE_VALUES = 256;
  private static final Opcode[] OPCODES = opcodesByNumber();

  private final CodeBuilder code;
  private final ByteBuffer input;
  private final Consumer<CodeBuilder> loadMemory;
  private final Label[] labels = new Label[BYTE_VALUES];

  private LeafCompiler(CodeBuilder code, byte[] leaf, Consumer<CodeBuilder> loadMemory) {
    this.code = code;
    this.input = ByteBuffer.wrap(leaf).position(2);
    this.loadMemory = loadMemory;
  }

  /** Returns the type of the leaf's method: a {@code long} for each slot, and for the result. */
  public static MethodTypeDesc type(byte[] leaf) {
    return MethodTypeDesc.of(CD_long, Collections.nCopies(Byte.toUnsignedInt(leaf[1]), CD_long));
  }

  /**
   * Writes the whole body of a static method of the leaf's {@link #type}. The code names only
   * classes of {@code java.base}.
   *
   * @param loadMemory pushes a constant {@code MemorySegment} that starts at 0 and has no end
   */
  public static void emit(CodeBuilder code, byte[] leaf, Consumer<CodeBuilder> loadMemory) {
    if (leaf[0] != VERSION) {
      throw damaged("version " + leaf[0]);
    }
    LeafCompiler compiler = new LeafCompiler(code, leaf, loadMemory);
    while (compiler.input.hasRemaining()) {
      compiler.emitInstruction();
    }
  }

  static IllegalArgumentException damaged(String what) {
    return new IllegalArgumentException(
        "The binding's bytecode has an unknown "
            + what
            + ". Run cxxtract again to rebuild its JAR.");
  }

  private void emitInstruction() {
    int number = nextByte();
    switch (number) {
      case CONSTANT -> code.loadConstant((int) nextNumber());
      case CONSTANT + 1 -> code.loadConstant(nextNumber());
      case CONSTANT + 2 -> emitFloat((int) nextNumber());
      case CONSTANT + 3 -> emitDouble(nextNumber());
      case LABEL -> code.labelBinding(nextLabel());
      case CALL -> JdkCalls.call(code, nextByte());
      case MEMORY -> {
        loadMemory.accept(code);
        nextAccess().loadLayout(code);
      }
      case GET -> nextAccess().get(code);
      case SET -> nextAccess().set(code);
      default -> emitJvmInstruction(number);
    }
  }

  private void emitJvmInstruction(int number) {
    Opcode opcode = OPCODES[number];
    switch (opcode == null ? Opcode.Kind.NOP : opcode.kind()) {
      case LOAD -> code.loadLocal(typeInFamily(number - Opcode.ILOAD.bytecode()), nextByte());
      case STORE -> code.storeLocal(typeInFamily(number - Opcode.ISTORE.bytecode()), nextByte());
      case OPERATOR -> code.with(OperatorInstruction.of(opcode));
      case CONVERT -> code.with(ConvertInstruction.of(opcode));
      case BRANCH -> code.branch(opcode, nextLabel());
      case RETURN -> code.lreturn();
      default -> throw damaged("instruction " + number);
    }
  }

  // A constant pool keeps only one NaN, so the others are made from their bits.
  private void emitFloat(int bits) {
    if (Float.isNaN(Float.intBitsToFloat(bits))) {
      JdkCalls.fromBits(code.loadConstant(bits), /* wide= */ false);
    } else {
      code.loadConstant(Float.intBitsToFloat(bits));
    }
  }

  private void emitDouble(long bits) {
    if (Double.isNaN(Double.longBitsToDouble(bits))) {
      JdkCalls.fromBits(code.loadConstant(bits), /* wide= */ true);
    } else {
      code.loadConstant(Double.longBitsToDouble(bits));
    }
  }

  private int nextByte() {
    return Byte.toUnsignedInt(input.get());
  }

  /** Reads signed LEB128. */
  private long nextNumber() {
    long value = 0;
    int shift = 0;
    int part;
    do {
      part = nextByte();
      value |= (part & 0x7FL) << shift;
      shift += 7;
    } while (part > 0x7F);
    int spare = Math.max(0, Long.SIZE - shift);
    return (value << spare) >> spare;
  }

  private Label nextLabel() {
    int number = nextByte();
    if (labels[number] == null) {
      labels[number] = code.newLabel();
    }
    return labels[number];
  }

  @SuppressWarnings("EnumOrdinal") // The format numbers the layouts in this order.
  private MemoryAccess nextAccess() {
    return MemoryAccess.values()[nextByte()];
  }

  private static TypeKind typeInFamily(int offset) {
    return switch (offset) {
      case 0 -> TypeKind.INT;
      case 1 -> TypeKind.LONG;
      case 2 -> TypeKind.FLOAT;
      case 3 -> TypeKind.DOUBLE;
      default -> throw damaged("type " + offset);
    };
  }

  private static Opcode[] opcodesByNumber() {
    Opcode[] opcodes = new Opcode[BYTE_VALUES];
    for (Opcode opcode : Opcode.values()) {
      if (!opcode.isWide()) {
        opcodes[opcode.bytecode()] = opcode;
      }
    }
    return opcodes;
  }
}
