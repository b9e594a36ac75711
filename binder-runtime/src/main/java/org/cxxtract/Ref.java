package org.cxxtract;

/** A managed pointer. */
public interface Ref<T> {
  T get();

  void set(T value);

  /** A pointer to boolean. */
  interface OfBoolean {
    boolean get();

    void set(boolean value);
  }

  /** A pointer to byte. */
  interface OfByte {
    byte get();

    void set(byte value);
  }

  /** A pointer to short. */
  interface OfShort {
    short get();

    void set(short value);
  }

  /** A pointer to int. */
  interface OfInt {
    int get();

    void set(int value);
  }

  /** A pointer to long. */
  interface OfLong {
    long get();

    void set(long value);
  }

  /** A pointer to float. */
  interface OfFloat {
    float get();

    void set(float value);
  }

  /** A pointer to double. */
  interface OfDouble {
    double get();

    void set(double value);
  }
}
