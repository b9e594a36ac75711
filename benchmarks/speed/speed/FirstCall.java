package speed;

import static java.lang.foreign.ValueLayout.JAVA_INT;

/** Makes one out-of-line call through the binder that its argument names, and prints the result. */
public final class FirstCall {
  private FirstCall() {}

  public static void main(String[] arguments) throws Throwable {
    System.out.println(
        switch (arguments[0]) {
          case "CXXTRACT" -> subject.Globals.subtract(7, 3);
          case "SWIG" -> swig.subject.Subject.subtract(7, 3);
          case "JAVACPP" -> javacpp.Subject.subtract(7, 3);
          case "FFM" -> (int) Shim.link("Subtract", JAVA_INT, JAVA_INT, JAVA_INT).invokeExact(7, 3);
          case "BOX2D" -> box2d.Globals.b2Alloc(4) == null ? 0 : 4;
          default -> throw new IllegalArgumentException(arguments[0]);
        });
  }
}
