package org.cxxtract.internal.link;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.util.ArrayList;
import java.util.List;
import org.cxxtract.internal.convert.Converter;
import org.cxxtract.internal.convert.families.SegmentConverter;

/** Writes what a call needs for segments of the Java heap. Native ones pass it by with one test. */
final class SegmentWriter {
  private final MethodFrame frame;
  private final Code code;
  private final CodeBuilder builder;
  private final List<Operand> segments = new ArrayList<>();

  SegmentWriter(MethodFrame frame) {
    this.frame = frame;
    code = frame.code;
    builder = frame.builder;
    for (Operand parameter : frame.parameters) {
      if (parameter.has(Converter.Trait.SEGMENT)) {
        segments.add(parameter);
      }
    }
  }

  /** Leaves what each converter is to hold in its parameter's {@code held}. */
  void planCopies() {
    if (segments.isEmpty()) {
      return;
    }
    builder.iconst_0();
    for (Operand segment : segments) {
      builder.aload(segment.value);
      code.call(SegmentConverter.class, "segmentOf", Object.class, Object.class);
      builder.dup().astore(segment.held);
      code.call(SegmentConverter.class, "isOnHeap", boolean.class, Object.class);
      builder.ior();
    }
    Label allNative = builder.newLabel();
    builder.ifeq(allNative);
    checkApartFromArrays();
    builder.loadConstant(segments.size()).anewarray(Code.describe(Object.class));
    SegmentConverter[] converters = new SegmentConverter[segments.size()];
    for (int i = 0; i < segments.size(); i++) {
      builder.dup().loadConstant(i).aload(segments.get(i).held).aastore();
      converters[i] = (SegmentConverter) segments.get(i).converter;
    }
    frame.body.push(code, converters, SegmentConverter[].class);
    code.call(
        SegmentConverter.class,
        "planCopies",
        Object[].class,
        Object[].class,
        SegmentConverter[].class);
    for (int i = 0; i < segments.size(); i++) {
      builder.dup().loadConstant(i).aaload().astore(segments.get(i).held);
    }
    builder.pop().labelBinding(allNative);
  }

  private void checkApartFromArrays() {
    for (Operand segment : segments) {
      for (Operand array : frame.parameters) {
        if (segment.has(Converter.Trait.UPDATES)
            && array.has(Converter.Trait.UPDATES)
            && frame.member.descriptor().parameterType(array.index).isArray()) {
          frame.pushConverter(segment);
          builder.checkcast(Code.describe(SegmentConverter.class));
          builder.aload(segment.held).aload(array.value);
          code.invoke(SegmentConverter.class, "checkApart", void.class, Object.class, Object.class);
        }
      }
    }
  }

  void checkFences() {
    for (Operand segment : segments) {
      if (segment.has(Converter.Trait.UPDATES)) {
        builder.aload(segment.held);
        code.call(SegmentConverter.class, "checkFence", void.class, Object.class);
      }
    }
  }
}
