package javacpp;

import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.annotation.ByRef;
import org.bytedeco.javacpp.annotation.ByVal;
import org.bytedeco.javacpp.annotation.Cast;
import org.bytedeco.javacpp.annotation.Const;
import org.bytedeco.javacpp.annotation.Namespace;
import org.bytedeco.javacpp.annotation.Platform;
import org.bytedeco.javacpp.annotation.StdString;

/** JavaCPP's declarations for what the benchmarks call in the real libraries. */
@Platform(include = "samples.hpp")
public class Samples {
  static {
    Loader.load();
  }

  public static native XMLDocument sampleDocument();

  public static native b2World sampleWorld();

  public static native DB sampleStore();

  @Namespace("tinyxml2")
  public static class XMLDocument extends Pointer {
    public native XMLElement RootElement();
  }

  @Namespace("tinyxml2")
  public static class XMLElement extends Pointer {
    public native XMLElement FirstChildElement();

    public native XMLElement NextSiblingElement();

    public native String Name();

    public native String Attribute(String name);
  }

  public static class b2World extends Pointer {
    public native b2Body GetBodyList();
  }

  public static class b2Body extends Pointer {
    public native @Const @ByRef b2Vec2 GetPosition();

    public native @Const @ByRef b2Vec2 GetLinearVelocity();

    public native b2Body GetNext();
  }

  public static class b2Vec2 extends Pointer {
    public native float x();

    public native b2Vec2 x(float x);

    public native float y();

    public native b2Vec2 y(float y);
  }

  @Namespace("leveldb")
  public static class ReadOptions extends Pointer {
    public ReadOptions() {
      allocate();
    }

    private native void allocate();
  }

  @Namespace("leveldb")
  public static class Status extends Pointer {
    public native @Cast("bool") boolean ok();
  }

  @Namespace("leveldb")
  public static class DB extends Pointer {
    public native @ByVal Status Get(
        @Const @ByRef ReadOptions options,
        String key,
        @StdString @Cast({"char*", "std::string*"}) BytePointer value);
  }
}
