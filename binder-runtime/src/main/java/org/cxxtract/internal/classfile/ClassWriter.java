package org.cxxtract.internal.classfile;

import java.lang.classfile.ClassFile;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.constant.MethodTypeDesc;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes a class whose methods only pass their arguments on. An interface may have hundreds, and
 * before the JIT has seen it, the Class-File API takes several times as long over each.
 *
 * <p>Classes go by their binary names.
 */
public final class ClassWriter {
  private static final int MAX_U2 = 0xFFFF;

  // In a stack map.
  private static final int SAME_LOCALS_AND_ONE_ITEM = 247;
  private static final int OBJECT_ITEM = 7;

  private final Map<Object, Integer> indexes = new HashMap<>();
  private final Bytes pool = new Bytes();
  private final Bytes header = new Bytes();
  private final Bytes methods = new Bytes();
  private int methodCount;

  // Of the method that is being written.
  private Bytes code = new Bytes();
  private List<Class<?>> caught = List.of();
  private int handler;
  private int locals;

  /** The interface may be null. */
  public ClassWriter(int flags, String name, String parent, String implemented) {
    header.u2(flags).u2(classEntry(name)).u2(classEntry(parent));
    if (implemented == null) {
      header.u2(0);
    } else {
      header.u2(1).u2(classEntry(implemented));
    }
    header.u2(0); // fields
  }

  public void beginMethod(int flags, String name, MethodTypeDesc type) {
    methods.u2(flags).u2(textEntry(name)).u2(textEntry(type.descriptorString()));
    code = new Bytes();
    caught = List.of();
    locals = (flags & ClassFile.ACC_STATIC) == 0 ? 1 : 0;
  }

  /** Adds an instruction that has no operands. */
  public void add(Opcode opcode) {
    code.u1(opcode.bytecode());
  }

  /** Pushes all the parameters of an instance method. */
  public void loadParameters(MethodTypeDesc type) {
    for (int i = 0; i < type.parameterCount(); i++) {
      TypeKind kind = TypeKind.from(type.parameterType(i));
      code.u1(Opcode.ILOAD.bytecode() + variantFor(kind)).u1(locals);
      locals += kind.slotSize();
    }
  }

  public void allocate(String type) {
    code.u1(Opcode.NEW.bytecode()).u2(classEntry(type));
  }

  public void invoke(Opcode opcode, String owner, String name, MethodTypeDesc type) {
    int signature =
        entry(PoolEntry.TAG_NAME_AND_TYPE, textEntry(name), textEntry(type.descriptorString()));
    code.u1(opcode.bytecode()).u2(entry(PoolEntry.TAG_METHODREF, classEntry(owner), signature));
  }

  public void returnFrom(MethodTypeDesc type) {
    TypeKind kind = TypeKind.from(type.returnType());
    code.u1(
        kind == TypeKind.VOID
            ? Opcode.RETURN.bytecode()
            : Opcode.IRETURN.bytecode() + variantFor(kind));
  }

  /** An instruction for {@code int} is followed by those for the other kinds. */
  private static int variantFor(TypeKind kind) {
    return switch (kind) {
      case LONG -> 1;
      case FLOAT -> 2;
      case DOUBLE -> 3;
      case REFERENCE -> 4;
      default -> 0;
    };
  }

  /** Has what follows handle some exceptions of the code so far. A method can do so once. */
  public void beginHandler(List<Class<?>> exceptions) {
    caught = exceptions;
    handler = code.size;
  }

  public void endMethod() {
    int stack = Math.max(locals, 2);
    Bytes body = new Bytes().u2(stack).u2(locals).u4(code.size).add(code).u2(caught.size());
    for (Class<?> exception : caught) {
      body.u2(0).u2(handler).u2(handler).u2(classEntry(exception.getName()));
    }
    if (caught.isEmpty()) {
      body.u2(0);
    } else {
      Bytes frames = new Bytes().u2(1).u1(SAME_LOCALS_AND_ONE_ITEM).u2(handler);
      frames.u1(OBJECT_ITEM).u2(classEntry(Throwable.class.getName()));
      addOnlyAttribute(body, "StackMapTable", frames);
    }
    addOnlyAttribute(methods, "Code", body);
    methodCount++;
  }

  private void addOnlyAttribute(Bytes owner, String name, Bytes contents) {
    owner.u2(1).u2(textEntry(name)).u4(contents.size).add(contents);
  }

  public byte[] toBytes() {
    Bytes file = new Bytes().u4(ClassFile.MAGIC_NUMBER).u2(0).u2(ClassFile.JAVA_25_VERSION);
    file.u2(indexes.size() + 1).add(pool).add(header).u2(methodCount).add(methods).u2(0);
    return Arrays.copyOf(file.array, file.size);
  }

  private int classEntry(String name) {
    return entry(PoolEntry.TAG_CLASS, textEntry(name.replace('.', '/')), 0);
  }

  /** Returns the index of an entry that refers to two others, or to one if the second is 0. */
  private int entry(int tag, int first, int second) {
    Long key = (long) tag << 32 | (long) first << 16 | second;
    Integer index = indexes.get(key);
    if (index != null) {
      return index;
    }
    pool.u1(tag).u2(first);
    if (second != 0) {
      pool.u2(second);
    }
    return number(key);
  }

  private int textEntry(String text) {
    Integer index = indexes.get(text);
    if (index != null) {
      return index;
    }
    Bytes encoded = Bytes.of(text);
    pool.u1(PoolEntry.TAG_UTF8).u2(encoded.size).add(encoded);
    return number(text);
  }

  private int number(Object key) {
    indexes.put(key, indexes.size() + 1);
    return indexes.size();
  }

  /** Big-endian numbers. */
  private static final class Bytes {
    byte[] array = new byte[32];
    int size;

    /** Encodes a name or a descriptor. Unlike UTF-8, a class file has each surrogate by itself. */
    static Bytes of(String text) {
      Bytes bytes = new Bytes();
      bytes.array = text.getBytes(StandardCharsets.UTF_8);
      if (bytes.array.length == text.length()) {
        bytes.size = bytes.array.length;
        return bytes;
      }
      for (int i = 0; i < text.length(); i++) {
        char c = text.charAt(i);
        if (c < 0x80) {
          bytes.u1(c);
        } else if (c < 0x800) {
          bytes.u1(0xC0 | c >> 6).u1(0x80 | (c & 0x3F));
        } else {
          bytes.u1(0xE0 | c >> 12).u1(0x80 | (c >> 6 & 0x3F)).u1(0x80 | (c & 0x3F));
        }
      }
      return bytes;
    }

    Bytes u1(int value) {
      reserve(1);
      array[size++] = (byte) value;
      return this;
    }

    Bytes u2(int value) {
      if (value > MAX_U2) {
        throw new LinkageError("an interface has too many methods, or too long a name");
      }
      reserve(2);
      array[size++] = (byte) (value >> 8);
      array[size++] = (byte) value;
      return this;
    }

    Bytes u4(int value) {
      return u2(value >>> 16).u2(value & MAX_U2);
    }

    Bytes add(Bytes other) {
      reserve(other.size);
      System.arraycopy(other.array, 0, array, size, other.size);
      size += other.size;
      return this;
    }

    private void reserve(int more) {
      if (size + more > array.length) {
        array = Arrays.copyOf(array, 2 * (size + more));
      }
    }
  }
}
