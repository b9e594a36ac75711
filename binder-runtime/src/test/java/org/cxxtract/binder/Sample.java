package org.cxxtract.binder;

import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import org.cxxtract.CppArray;
import org.cxxtract.CppCloseable;
import org.cxxtract.CppEnum;
import org.cxxtract.CppObject;
import org.cxxtract.Ref;
import org.cxxtract.carrier.Carrier;
import org.cxxtract.metadata.Adopted;
import org.cxxtract.metadata.As;
import org.cxxtract.metadata.Base;
import org.cxxtract.metadata.Call;
import org.cxxtract.metadata.Contents;
import org.cxxtract.metadata.ConvertsTo;
import org.cxxtract.metadata.Destroyed;
import org.cxxtract.metadata.Element;
import org.cxxtract.metadata.Field;
import org.cxxtract.metadata.Implicit;
import org.cxxtract.metadata.Kept;
import org.cxxtract.metadata.Lends;
import org.cxxtract.metadata.Length;
import org.cxxtract.metadata.LengthOf;
import org.cxxtract.metadata.Library;
import org.cxxtract.metadata.NativeClass;
import org.cxxtract.metadata.NativeEnum;
import org.cxxtract.metadata.NativeScope;
import org.cxxtract.metadata.Owned;
import org.cxxtract.metadata.Receiver;
import org.cxxtract.metadata.Restructures;

/** A hand-written binding of src/test/cpp/sample.cpp, which it compiles. */
@Library(value = "sample", fingerprint = "sample-fingerprint")
@Contents({
  Sample.Functions.class,
  Sample.Point.class,
  Sample.Node.class,
  Sample.StdString.class,
  Sample.Vehicle.class,
  Sample.Car.class,
  Sample.Boat.class,
  Sample.Amphibian.class
})
public interface Sample {
  Functions CPP = SampleLibrary.bind(Functions.class);

  @NativeEnum(library = Sample.class, type = "uint8")
  interface Axis extends CppEnum {
    record Value(long bits) implements Axis {}

    static Axis of(long bits) {
      return new Value(bits);
    }
  }

  @ConvertsTo(Node.class)
  interface ToNode extends CppObject {}

  @NativeScope(library = Sample.class)
  interface NodeStatics {
    @Call("node_from_point")
    @Implicit
    Node create(@As("const T&") Point point);
  }

  @NativeScope(library = Sample.class, file = "include/sample.h")
  interface Functions {
    @Call("identity")
    long same(long value);

    @Call("identity")
    @As("uint8")
    int unsignedByte(@As("uint8") int value);

    @Call(value = "count_live", critical = true)
    int live();

    @Call("count_poisoned")
    int poisonedReads();

    /** Returns the last digit of each node destroyed since the last call. */
    @Call("take_order")
    long destructionOrder();

    @Call("throw_int")
    void throwInt();

    @Call("echo")
    @As("string")
    String echo(@As("string") String text);

    @Call("blob")
    @As("string")
    String blob();

    @Call("blob")
    @As("string")
    byte[] blobBytes();

    @Call("swap_ints")
    void swap(@As("int32*") Ref.OfInt first, @As("int32*") Ref.OfInt second);

    @Call("double_all")
    void doubleAll(int[] values, @LengthOf(0) int count);

    @Call("halve")
    @As("long double")
    BigDecimal halve(@As("long double") BigDecimal value);

    @Call("append")
    void append(
        @As(value = "T*", carrier = StdString.class) Ref<String> text, @As("string") String tail);

    @Call("shift_all")
    void shiftAll(Point[] points, @LengthOf(0) int count);

    @Call("point_new")
    Point point(double x, double y);

    @Call("point_delete")
    void adopt(@Adopted @As("T*") Point point);

    @Call(value = "node_new", name = "Node", line = 42)
    Node node(int value);

    @Call("node_open")
    void open(int value, @As("T**") Ref<Node> opened);

    @Call("node_delete")
    void destroy(@Destroyed @As("T*") Node node);

    @Call("node_delete")
    void adoptAndDelete(@Adopted @As("T*") Node node, @As("uint8") int checked);

    @Call("identity")
    Axis sameAxis(Axis axis);

    @Call("node_read")
    int readConverted(@As("const T&") ToNode node);

    @Call("identity")
    @As("T[]")
    @Length(parameter = 1)
    CppArray<Point> asArray(@Lends @As("T*") Point first, int count);

    @Call("vehicle_make")
    @As("T*")
    @Owned
    Boat makeBoat();

    @Call("read_hull")
    int hullOf(@As("const T&") Boat boat);

    @Call("car_vehicle")
    @As("T&")
    Vehicle asVehicle(@Lends @As("T&") Car car);
  }

  @NativeClass(library = Sample.class, size = 32, destroy = "string_delete")
  interface StdString extends Carrier<String>, CppCloseable {
    @Call(value = "string_new", receiver = Receiver.NONE)
    @Override
    StdString fromJava(@As("string") String value);

    @Call(value = "string_read", receiver = Receiver.CONST)
    @As("string")
    @Override
    String toJava();

    @Call("string_assign")
    @Override
    void assign(@As("string") String value);

    @Override
    default StdString empty() {
      return fromJava("");
    }
  }

  @NativeClass(library = Sample.class, size = 40, align = 8, plain = true, destroy = "point_delete")
  interface Point extends ToNode {
    @Field
    double x();

    @Field
    void x(double value);

    @Field(offset = 16)
    @As("uint8")
    int level();

    @Field(offset = 16)
    void level(@As("uint8") int value);

    @Field(offset = 17, width = 5)
    int delta();

    @Field(offset = 17, width = 5)
    void delta(int value);

    @Field(offset = 20)
    @As("int32[3]")
    CppArray.OfInt cells();

    @Field(offset = 32)
    String label();

    @Field(offset = 32)
    void label(String value);
  }

  @NativeClass(
      library = Sample.class,
      name = "Node",
      size = 96,
      destroy = "node_delete",
      statics = NodeStatics.class)
  interface Node extends CppCloseable, ToNode {
    @Call(value = "node_same_value", receiver = Receiver.CONST)
    @Override
    boolean equals(@As(value = "const T&", type = Node.class) Object other);

    @Call(value = "node_read", receiver = Receiver.CONST)
    @Override
    int hashCode();

    @Field
    Point point();

    @Call(value = "node_read", receiver = Receiver.CONST)
    int read();

    @Call(value = "node_read_slowly", receiver = Receiver.CONST)
    int readSlowly();

    @Call(value = "node_which", whenConst = "node_which_const")
    int which();

    @Call(value = "identity", receiver = Receiver.CONST)
    @As("const T&")
    @Lends
    Node view();

    @Call("identity")
    @As("T&")
    @Element
    Point element();

    @Call("identity")
    @Restructures
    void restructure();

    @Call("node_aim")
    void aim(@Kept(slot = "peer") @As("T*") Node peer);

    /** Like {@link #aim}, but safe beside other threads, as it lets go of nothing. */
    @Call("node_aim")
    void hold(@Kept @As("T*") Node peer);

    @Call(value = "node_read_with_peer", receiver = Receiver.CONST)
    int readWithPeer();

    @Call(value = "node_peer", receiver = Receiver.CONST)
    @As("T*")
    @Lends
    Node peer();

    @Call("node_watch")
    void watch(@Kept(slot = "numbers") int[] numbers);

    @Call("node_watch")
    void watch(@Kept(slot = "numbers") MemorySegment numbers);

    @Call("node_bump")
    int bump();

    @Call("node_sink")
    void sink(@Kept @As(value = "T*", carrier = StdString.class) Ref<String> text);

    @Call("node_log")
    void log();

    @Call("node_fill")
    void fill(long bytes);
  }

  @NativeClass(
      library = Sample.class,
      typeInfo = "7Vehicle",
      destroy = "vehicle_delete",
      derived = {Car.class, Boat.class})
  interface Vehicle extends CppCloseable {
    @Field(offset = 8)
    int serial();
  }

  @NativeClass(
      library = Sample.class,
      typeInfo = "3Car",
      bases = @Base(type = Vehicle.class, upcast = "car_vehicle"),
      derived = Amphibian.class)
  interface Car extends Vehicle {
    @Field(offset = 8)
    int axle();
  }

  @NativeClass(
      library = Sample.class,
      typeInfo = "4Boat",
      bases = @Base(type = Vehicle.class, upcast = "boat_vehicle"),
      derived = Amphibian.class)
  interface Boat extends Vehicle {
    @Field(offset = 8)
    int hull();
  }

  @NativeClass(
      library = Sample.class,
      typeInfo = "9Amphibian",
      bases = {@Base(type = Car.class), @Base(type = Boat.class, offset = 16)})
  interface Amphibian extends Car, Boat {}
}
