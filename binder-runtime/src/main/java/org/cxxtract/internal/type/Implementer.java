package org.cxxtract.internal.type;

import org.cxxtract.internal.meta.Member;

/** What the layers above do for types. Every way into the binder installs it first. */
public interface Implementer {
  /** Returns a loader for the classes that implement a binding. */
  ClassLoader newLoader(ClassLoader parent);

  /** Returns a new instance of the interface of a class or a scope. */
  Object instantiate(Class<?> type);

  /** Returns the native method whose code a class holds, or null if it is another class. */
  Member methodIn(Class<?> code);

  /** Returns the function pointers of the signature that a carrier has. */
  FunctionTable functions(Class<?> carrier);

  /** The function pointers of one signature that call lambdas. */
  interface FunctionTable {
    long addressOf(Object lambda);

    /** Returns the lambda behind a function pointer, or null if the function is native. */
    Object lambdaAt(long address);

    /**
     * Returns whether a handle says how long a lambda lives, so that nothing else is to keep it.
     */
    boolean isPinned(Object lambda);
  }
}
