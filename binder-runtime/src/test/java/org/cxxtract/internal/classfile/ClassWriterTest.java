package org.cxxtract.internal.classfile;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.classfile.ClassFile;
import java.lang.classfile.Opcode;
import java.lang.constant.MethodTypeDesc;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClassWriterTest {
  private static final String NAME = "größe中𝒳";

  @Test
  void theJdkVerifiesAForwarderOfEveryKindWithAHandler() {
    var type = MethodTypeDesc.ofDescriptor("(ZJFD[ILjava/lang/String;S)Ljava/lang/Object;");
    var writer = new ClassWriter(ClassFile.ACC_PUBLIC, "a.B", "java.lang.Object", null);
    writer.beginMethod(ClassFile.ACC_PUBLIC, NAME, type);
    writer.loadParameters(type);
    writer.invoke(Opcode.INVOKESTATIC, "a.C", NAME, type);
    writer.returnFrom(type);
    writer.beginHandler(List.of(RuntimeException.class, AssertionError.class));
    writer.add(Opcode.ARETURN);
    writer.endMethod();

    byte[] bytes = writer.toBytes();
    assertEquals(List.of(), ClassFile.of().verify(bytes));
    assertEquals(NAME, ClassFile.of().parse(bytes).methods().getFirst().methodName().stringValue());
  }
}
