package org.cxxtract.binder;

import static org.cxxtract.binder.Sample.CPP;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.ValueLayout;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.cxxtract.Binder;
import org.cxxtract.Cpp;
import org.cxxtract.CppArray;
import org.cxxtract.CppException;
import org.cxxtract.Ref;
import org.junit.jupiter.api.Test;

class ConversionTest {
  @Test
  void aTrueResultMayLookLikeAFailure() {
    assertEquals(0x7FF5_0000_1234_5678L, CPP.same(0x7FF5_0000_1234_5678L));
  }

  @Test
  void unsignedValuesAreCheckedAndNotCut() {
    assertEquals(200, CPP.unsignedByte(200));
    assertThrows(IllegalArgumentException.class, () -> CPP.unsignedByte(256));
    assertThrows(IllegalArgumentException.class, () -> CPP.unsignedByte(-1));
  }

  @Test
  void anExceptionHasItsMessageTypeAndTheHeadersLine() {
    CppException thrown = assertThrows(CppException.class, () -> CPP.node(-1));
    assertEquals("negative", thrown.getMessage());
    assertEquals("std::invalid_argument", thrown.cppType());
    StackTraceElement[] frames = thrown.getStackTrace();
    assertTrue(frames[0].toString().endsWith(".Node(sample.h:42)"), frames[0].toString());
    assertEquals(ConversionTest.class.getName(), frames[1].getClassName());
    assertEquals("int", assertThrows(CppException.class, CPP::throwInt).cppType());
  }

  @Test
  void sizedTextKeepsNulsAndAnyLength() {
    for (String text : List.of("", "a\0b", "🧭\uFFFD", "é".repeat(100_000))) {
      assertEquals(text, CPP.echo(text));
    }
  }

  @Test
  void textThatIsNotUtf8NamesTheTwin() {
    IllegalStateException thrown = assertThrows(IllegalStateException.class, CPP::blob);
    assertTrue(thrown.getMessage().contains("blobBytes"), thrown.getMessage());
    assertEquals("sample.h", thrown.getStackTrace()[0].getFileName());
    assertArrayEquals(new byte[] {-1, 0, -128}, CPP.blobBytes());
  }

  @Test
  void refsIntoOneArrayDoNotOverwriteEachOther() {
    int[] values = {1, 2, 3};
    CPP.swap(Ref.at(values, 1), Ref.at(values, 0));
    CPP.doubleAll(values, 2);
    assertArrayEquals(new int[] {4, 2, 3}, values);
    assertThrows(IndexOutOfBoundsException.class, () -> CPP.doubleAll(values, 4));
    assertThrows(IndexOutOfBoundsException.class, () -> CPP.doubleAll(values, -1));
  }

  @Test
  void longDoubleIsExact() {
    assertEquals(new BigDecimal("-0.375"), CPP.halve(new BigDecimal("-0.75")));
    BigInteger odd = BigInteger.ONE.shiftLeft(63).add(BigInteger.ONE);
    assertEquals(new BigDecimal(odd), CPP.halve(new BigDecimal(odd.shiftLeft(1))));
    assertThrows(IllegalArgumentException.class, () -> CPP.halve(new BigDecimal("1e4999")));
  }

  @Test
  void aCarrierUpdatesItsRef() {
    Ref<String> text = Ref.empty();
    CPP.append(text, "a");
    CPP.append(text, "b");
    assertEquals("ab", text.get());
  }

  @Test
  void fieldsLeaveTheirNeighboursAlone() {
    Sample.Point point = CPP.point(1, 2);
    point.level(255);
    point.delta(-16);
    point.label("north");
    assertEquals(List.of(255, -16, "north"), List.of(point.level(), point.delta(), point.label()));
    assertThrows(IllegalArgumentException.class, () -> point.delta(16));
    Ref.OfDouble x = Cpp.field(point, "x");
    x.set(7);
    assertEquals(7, Cpp.copy(point).x());
  }

  @Test
  void arraysAreBoundedViews() {
    CppArray.OfInt cells = CPP.point(0, 0).cells();
    cells.copyFrom(new int[] {1, 2, 3});
    cells.slice(1, 3).set(1, 9);
    cells.asSegment().setAtIndex(ValueLayout.JAVA_INT, 0, 5);
    assertArrayEquals(new int[] {5, 2, 9}, cells.toArray());
    assertEquals("[5, 2, 9]", cells.toString());
    assertThrows(IndexOutOfBoundsException.class, () -> cells.get(3));
  }

  @Test
  void anArrayOfPlainObjectsIsCopiedBack() {
    Sample.Point[] points = {CPP.point(1, 0), CPP.point(5, 0)};
    Sample.Point second = points[1];
    CPP.shiftAll(points, 2);
    assertEquals(List.of(2.0, 6.0), List.of(points[0].x(), second.x()));
  }

  @Test
  void constnessPicksTheOverloadAndRefusesWrites() {
    try (Sample.Node node = CPP.node(1)) {
      assertEquals(List.of(1, 2), List.of(node.which(), node.view().which()));
      assertThrows(UnsupportedOperationException.class, () -> node.view().fill(1));
      assertThrows(UnsupportedOperationException.class, () -> node.view().point().x(1));
      assertThrows(IllegalArgumentException.class, () -> node.aim(node.view()));
      assertEquals(node.point(), node.view().point());
      assertNotEquals(node.point(), node);
    }
  }

  @Test
  void resultsHaveTheirMostDerivedBoundClass() {
    try (Sample.Boat boat = CPP.makeBoat()) {
      Sample.Amphibian amphibian = assertInstanceOf(Sample.Amphibian.class, boat);
      assertEquals(
          List.of(10, 30, 20, 20),
          List.of(amphibian.serial(), amphibian.axle(), amphibian.hull(), CPP.hullOf(amphibian)));
      assertEquals(boat, CPP.asVehicle(amphibian));
      assertEquals(boat.hashCode(), CPP.asVehicle(amphibian).hashCode());
      assertThrows(ClassCastException.class, () -> Cpp.cast(boat, Sample.Node.class));
    }
  }

  @Test
  void enumsKeepUnlistedValues() {
    assertEquals(Sample.Axis.of(200), CPP.sameAxis(Sample.Axis.of(200)));
    assertThrows(IllegalArgumentException.class, () -> CPP.sameAxis(Sample.Axis.of(256)));
  }

  @Test
  void anImplicitConversionEndsItsTemporary() {
    CPP.destructionOrder();
    assertEquals(7, CPP.readConverted(CPP.point(7, 0)));
    assertEquals(7, CPP.destructionOrder() % 10);
  }

  @Test
  void equalsCanBeACall() {
    try (Sample.Node first = CPP.node(3);
        Sample.Node second = CPP.node(3)) {
      assertEquals(Set.of(first), new HashSet<>(List.of(second, first)));
      assertNotEquals(first, first.point());
    }
  }

  @Test
  void elementsOfAClassAreLiveViews() {
    Sample.Point point = CPP.point(1, 0);
    CppArray<Sample.Point> array = CPP.asArray(point, 1);
    array.set(0, CPP.point(2, 0));
    assertEquals(2, point.x());
    assertEquals(point, array.iterator().next());
    assertThrows(IndexOutOfBoundsException.class, () -> array.get(1));
  }

  @Test
  void theWholeBindingLinks() {
    assertEquals(1, CPP.same(1));
    Binder.verify(Sample.Node.class);
  }
}
