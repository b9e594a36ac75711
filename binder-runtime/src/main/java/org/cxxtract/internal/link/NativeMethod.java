package org.cxxtract.internal.link;

import java.lang.constant.MethodTypeDesc;
import org.cxxtract.internal.life.Wrapper;
import org.cxxtract.internal.life.values.LooseValue;
import org.cxxtract.internal.meta.Member;
import org.cxxtract.internal.type.NativeLibrary;
import org.cxxtract.internal.type.NativeType;

/**
 * A native method, as one implementation has it.
 *
 * @param receiver the class of the objects that it is called on, or null in a scope
 * @param isLoose whether the receiver is a {@link LooseValue} that has not been placed
 */
record NativeMethod(Member member, NativeType receiver, NativeLibrary library, boolean isLoose) {
  NativeMethod(Member member, NativeType receiver, NativeLibrary library) {
    this(member, receiver, library, false);
  }

  /** Returns the part of a receiver that declares a method. */
  static NativeType declaringClassOf(Member member, NativeType receiver) {
    if (member.owner.membersOf() != null) {
      return NativeType.of(member.owner.membersOf());
    }
    return member.owner.isClass() ? NativeType.of(member.owner.type) : receiver;
  }

  /** Returns the name that stack traces show: the C++ name, where the JVM allows it. */
  String frameName() {
    String name = member.cppName();
    for (int i = 0; i < name.length(); i++) {
      if (".;[/<>".indexOf(name.charAt(i)) >= 0) {
        return member.name();
      }
    }
    return name;
  }

  /** Returns the type of the static method that holds its code. */
  MethodTypeDesc bodyType() {
    MethodTypeDesc type = member.descriptor();
    Class<?> self = isLoose ? LooseValue.class : Wrapper.class;
    return receiver == null ? type : type.insertParameterTypes(0, Code.describe(self));
  }

  /** Returns the library that has its symbols, which for an inherited method may be another. */
  NativeLibrary home() {
    return member.owner.isBound() ? NativeLibrary.of(member.owner.type) : library;
  }
}
