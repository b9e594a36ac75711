import leveldb.*;

// Times many requests, each on a virtual thread, with and without making and dropping objects.
static final int THREADS = 100_000;
static final int WARM_ROUNDS = 3;
static final int ROUNDS = 7;
static final double LIMIT = 2;

volatile int sink;

Void request(boolean makesObjects) throws InterruptedException {
  Small held = makesObjects ? Globals.makeSmall(1) : null;
  Thread.sleep(10);
  sink = makesObjects ? held.number() + Globals.makeSmall(2).number() : 0;
  return null;
}

double millis(boolean makesObjects) {
  long start = System.nanoTime();
  try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
    for (int i = 0; i < THREADS; i++) {
      threads.submit(() -> request(makesObjects));
    }
  }
  return (System.nanoTime() - start) / 1e6;
}

// The rounds of one kind run together, so that each kind pays for its own garbage.
double meanMillis(boolean makesObjects) {
  System.gc();
  IntStream.range(0, WARM_ROUNDS).forEach(_ -> millis(makesObjects));
  return IntStream.range(0, ROUNDS).mapToDouble(_ -> millis(makesObjects)).sum() / ROUNDS;
}

void main() {
  double without = meanMillis(false);
  double with = meanMillis(true);
  IO.println(
      "%-12s %5.2f times as long: %.0f ms against %.0f"
          .formatted("virtual", with / without, with, without));
  System.exit(with / without <= LIMIT ? 0 : 1);
}
