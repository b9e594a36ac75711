package javacpp;

import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.annotation.ByRef;
import org.bytedeco.javacpp.annotation.ByVal;
import org.bytedeco.javacpp.annotation.Cast;
import org.bytedeco.javacpp.annotation.Const;
import org.bytedeco.javacpp.annotation.NoOffset;
import org.bytedeco.javacpp.annotation.Platform;
import org.bytedeco.javacpp.annotation.StdString;
import org.bytedeco.javacpp.annotation.Virtual;

/** JavaCPP's declarations for subject.hpp. */
@Platform(include = "subject.hpp")
public class Subject {
  static {
    Loader.load();
  }

  public static native int add(int a, int b);

  public static native int subtract(int a, int b);

  public static native int greatestDivisor(int a, int b);

  public static native @ByVal Point pointAt(double x);

  public static native int measure(@StdString String text);

  public static native @StdString String title();

  public static native double sum(@Const double[] values, @Cast("size_t") long count);

  public static native int emit(@ByRef Listener listener, int events);

  public static native void fail();

  @NoOffset
  public static class Counter extends Pointer {
    static {
      Loader.load();
    }

    public Counter(int count) {
      allocate(count);
    }

    private native void allocate(int count);

    public native int count();

    public native int plus(int amount);

    public native int times(int factor);

    public native int step();

    public native Counter step(int step);
  }

  public static class Point extends Pointer {
    public native double x();

    public native Point x(double x);

    public native double y();

    public native Point y(double y);

    public native double z();

    public native Point z(double z);
  }

  public static class Listener extends Pointer {
    static {
      Loader.load();
    }

    public Listener() {
      allocate();
    }

    private native void allocate();

    @Virtual(true)
    public native int onEvent(int event);
  }
}
