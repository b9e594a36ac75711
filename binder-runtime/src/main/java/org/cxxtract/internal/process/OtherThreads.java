package org.cxxtract.internal.process;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What the stacks of the other platform threads show, as no call notes where it is.
 *
 * @param inCalls how many are in a bound method
 * @param isAnyInStaticCall whether such a method has no receiver
 */
public record OtherThreads(int inCalls, boolean isAnyInStaticCall) {
  /** It is in the name of each class that holds the code of a bound method. */
  public static final String MARKER = "$Cpp$";

  private static final Set<String> STATIC_CALLS = ConcurrentHashMap.newKeySet();

  /** Notes the class of a method that has no receiver, and may take long. */
  public static void noteStaticCall(String className) {
    STATIC_CALLS.add(className);
  }

  /** It stops every thread for a moment. */
  public static OtherThreads now() {
    int inCalls = 0;
    boolean isAnyInStaticCall = false;
    for (Map.Entry<Thread, StackTraceElement[]> stack : Thread.getAllStackTraces().entrySet()) {
      if (stack.getKey() != Thread.currentThread()) {
        boolean isInCall = false;
        for (StackTraceElement frame : stack.getValue()) {
          isInCall |= frame.getClassName().contains(MARKER);
          isAnyInStaticCall |= STATIC_CALLS.contains(frame.getClassName());
        }
        inCalls += isInCall ? 1 : 0;
      }
    }
    return new OtherThreads(inCalls, isAnyInStaticCall);
  }
}
