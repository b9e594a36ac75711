package leaves;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DynamicConstantDesc;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Collections;
import org.cxxtract.internal.leaf.LeafCompiler;

/** One stub in both its forms. Each takes its slots as a {@code long[]}. */
record LeafAndStub(int slots, MethodHandle leaf, MethodHandle stub) {
  private static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);
  private static final DynamicConstantDesc<?> CLASS_DATA =
      DynamicConstantDesc.ofNamed(
          ConstantDescs.BSM_CLASS_DATA, "_", ClassDesc.of(MemorySegment.class.getName()));

  static LeafAndStub of(byte[] leaf, SymbolLookup library, String name)
      throws ReflectiveOperationException {
    byte[] bytes =
        ClassFile.of()
            .build(
                ClassDesc.of("leaves.Leaf"),
                type ->
                    type.withMethodBody(
                        "run",
                        LeafCompiler.type(leaf),
                        ClassFile.ACC_STATIC,
                        code -> LeafCompiler.emit(code, leaf, c -> c.ldc(CLASS_DATA))));
    var lookup = MethodHandles.lookup().defineHiddenClassWithClassData(bytes, ALL, true);
    MethodType type = LeafCompiler.type(leaf).resolveConstantDesc(lookup);
    int slots = type.parameterCount();
    var signature =
        FunctionDescriptor.of(
            JAVA_LONG, Collections.nCopies(slots, JAVA_LONG).toArray(MemoryLayout[]::new));
    return new LeafAndStub(
        slots,
        lookup.findStatic(lookup.lookupClass(), "run", type).asSpreader(long[].class, slots),
        Linker.nativeLinker()
            .downcallHandle(library.findOrThrow(name), signature)
            .asSpreader(long[].class, slots));
  }

  long callLeaf(long... values) throws Throwable {
    return (long) leaf.invokeExact(values);
  }

  long callStub(long... values) throws Throwable {
    return (long) stub.invokeExact(values);
  }
}
