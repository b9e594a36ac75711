package org.cxxtract.binder;

import static org.cxxtract.binder.Sample.CPP;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.cxxtract.Cpp;
import org.cxxtract.Ref;
import org.cxxtract.binder.Sample.Node;
import org.cxxtract.carrier.Carriers;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LifetimeTest {
  @BeforeEach
  void startClean() {
    collectUntil(() -> CPP.live() == 0);
    CPP.destructionOrder();
  }

  @AfterEach
  void nothingLeaksOrIsUsedLate() {
    collectUntil(() -> CPP.live() == 0);
    assertEquals(0, CPP.poisonedReads());
  }

  static void collectUntil(BooleanSupplier done) {
    for (int i = 0; !done.getAsBoolean(); i++) {
      assertTrue(i < 1000, "garbage was not destroyed");
      System.gc();
      LockSupport.parkNanos(5_000_000);
    }
  }

  @Test
  void aViewThrowsOnceItsOwnerIsClosed() {
    Node node = CPP.node(1);
    Sample.Point point = node.point();
    MemorySegment bytes = Cpp.segment(point);
    node.close();
    node.close();
    assertEquals(1, CPP.destructionOrder());
    String message = assertThrows(IllegalStateException.class, point::x).getMessage();
    assertTrue(message.contains("borrows from Node@"), message);
    assertThrows(IllegalStateException.class, () -> bytes.get(ValueLayout.JAVA_BYTE, 0));
  }

  @Test
  void aViewKeepsItsOwnerAliveThroughAnyWalk() {
    Node view = CPP.node(1).view();
    CPP.node(2);
    for (int i = 0; i < 1_000_000; i++) {
      view = view.view();
    }
    collectUntil(() -> CPP.live() == 1);
    assertEquals(1, view.read());
    assertTrue(
        assertThrows(IllegalStateException.class, view::close).getMessage().contains("Cpp.own"));
  }

  @Test
  void aKeeperIsDestroyedFirst() {
    Node keeper = CPP.node(1);
    Node kept = CPP.node(2);
    keeper.aim(kept);
    kept.close();
    assertThrows(IllegalStateException.class, kept::read);
    assertEquals(2, CPP.live());
    keeper.close();
    assertEquals(12, CPP.destructionOrder());
  }

  @Test
  void aSetterKeepsOnlyTheLatestAndItsGetterOutlastsIt() {
    try (Node keeper = CPP.node(1)) {
      keeper.aim(CPP.node(2));
      CPP.node(3);
      collectUntil(() -> CPP.live() == 2);
      Node got = keeper.peer();
      keeper.aim(CPP.node(4));
      keeper.aim(null);
      collectUntil(() -> CPP.live() == 2);
      assertEquals(2, got.read());
    }
  }

  @Test
  void aCycleEndsNewestFirst() {
    Node first = CPP.node(1);
    Node second = CPP.node(2);
    first.aim(second);
    second.aim(first);
    second.close();
    first.close();
    assertEquals(21, CPP.destructionOrder());
  }

  @Test
  void aLongRingOfGarbageIsCollected() {
    Node first = CPP.node(1);
    Node last = first;
    for (int i = 0; i < 100_000; i++) {
      Node next = CPP.node(1);
      next.aim(last);
      last = next;
    }
    first.aim(last);
    assertEquals(100_001, CPP.live());
  }

  @Test
  void keptArraysAndRefsNeverGoStale() {
    try (Node node = CPP.node(1)) {
      int[] numbers = {1, 0};
      node.watch(numbers);
      assertEquals(2, node.bump());
      assertEquals(2, numbers[0]);
      numbers[0] = 10;
      assertEquals(11, node.bump());
      Ref<String> text = Ref.of("a");
      node.sink(text);
      node.log();
      assertEquals("ax", text.get());
      text.set("b");
      node.log();
      assertEquals("bx", text.get());
    }
  }

  @Test
  void aKeptSegmentMustStayOpen() {
    try (Node node = CPP.node(1)) {
      try (Arena arena = Arena.ofConfined()) {
        node.watch(arena.allocate(4));
        assertEquals(1, node.bump());
      }
      assertThrows(IllegalStateException.class, node::bump);
    }
  }

  @Test
  void ownershipChangesHandsOnce() {
    Ref<Node> opened = Ref.empty();
    CPP.open(5, opened);
    Node node = Cpp.own(opened.get());
    assertThrows(IllegalStateException.class, () -> Cpp.own(node));
    assertThrows(IllegalStateException.class, () -> Cpp.own(node.view()));
    assertThrows(IllegalArgumentException.class, () -> CPP.adoptAndDelete(node, 256));
    CPP.adoptAndDelete(node, 0);
    node.close();
    assertEquals(5, CPP.destructionOrder());
  }

  @Test
  void anOutParameterCanBeUsedAgainAfterAClose() {
    Ref<Node> opened = Ref.empty();
    for (int value = 1; value <= 2; value++) {
      CPP.open(value, opened);
      Cpp.own(opened.get()).close();
    }
    assertEquals(12, CPP.destructionOrder());
  }

  @Test
  void aDestroyedObjectThrowsAndLetsGo() {
    Node node = CPP.node(1);
    try (Node kept = CPP.node(2)) {
      node.aim(kept);
    }
    CPP.destroy(node);
    assertThrows(IllegalStateException.class, () -> CPP.destroy(node));
    node.close();
    assertEquals(12, CPP.destructionOrder());
  }

  @Test
  void aPlainValueLeavesItsSlabForCpp() {
    Sample.Point point = CPP.point(1, 2);
    long inSlab = Cpp.address(point);
    assertNotEquals(inSlab, Cpp.address(Cpp.release(point)));
    assertEquals(1, point.x());
    CPP.adopt(CPP.point(3, 4));
  }

  @Test
  void anElementThrowsAfterItsContainerChanges() {
    try (Node node = CPP.node(1)) {
      Sample.Point element = node.element();
      element.x(3);
      node.restructure();
      assertThrows(IllegalStateException.class, element::x);
      assertEquals(3, node.element().x());
    }
  }

  @Test
  void aPinPutsOffAClose() {
    Node node = CPP.node(1);
    Runnable unpin = Carriers.pin(node);
    node.close();
    assertEquals(1, CPP.live());
    unpin.run();
    assertEquals(0, CPP.live());
  }

  @Test
  void closingNeverFreesUnderACall() throws InterruptedException {
    for (int round = 0; round < 500; round++) {
      Node node = CPP.node(1);
      Runnable use = () -> assertThrows(IllegalStateException.class, () -> readForEver(node));
      Thread reader = Thread.ofVirtual().start(use);
      Thread closer = Thread.ofPlatform().start(node::close);
      use.run();
      reader.join();
      closer.join();
      assertEquals(0, CPP.live());
    }
  }

  private static void readForEver(Node node) {
    while (node.readSlowly() == 1) {
      Thread.onSpinWait();
    }
  }

  @Test
  void garbageWaitsForTheThreadThatUsedItLast() throws InterruptedException {
    AtomicReference<Node> shared = new AtomicReference<>(CPP.node(1));
    CountDownLatch used = new CountDownLatch(1);
    Semaphore mayEnd = new Semaphore(0);
    Thread user =
        Thread.ofPlatform()
            .start(
                () -> {
                  shared.getAndSet(null).read();
                  used.countDown();
                  mayEnd.acquireUninterruptibly();
                });
    used.await();
    CPP.node(2);
    collectUntil(() -> CPP.live() == 1);
    assertEquals(2, CPP.destructionOrder());
    mayEnd.release();
    user.join();
  }

  /** Leaves a closed object with a keeper that is still open. */
  static final class Unfinished {
    private static final List<Node> OPEN = new ArrayList<>();

    public static void main(String[] arguments) {
      OPEN.add(CPP.node(1));
      Ref<Node> opened = Ref.empty();
      CPP.open(2, opened);
      try (Node kept = Cpp.own(opened.get(), node -> IO.println("live " + CPP.live()))) {
        OPEN.getFirst().aim(kept);
      }
      IO.println("end of main");
    }
  }

  @Test
  void exitRunsDestructorsThatWerePutOffAndTracingListsTheRest() throws Exception {
    String output = SampleLibrary.runInNewJvm(Unfinished.class, "-Dcxxtract.trace");
    assertTrue(output.startsWith("end of main") && output.endsWith("live 1\n"), output);
    assertTrue(
        output.contains("never closed: 1 Node") && output.contains("Unfinished.main"), output);
  }
}
