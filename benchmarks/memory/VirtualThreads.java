import leveldb.*;

// Times requests on virtual threads, with and without making and dropping two objects in each.
static final int THREADS = 100_000;
static final int WARM_ROUNDS = 3;
static final int ROUNDS = 5;
static final double LIMIT = 2;

volatile int sink;
Duration wait;

Void request(boolean makesObjects) throws InterruptedException {
  Small held = makesObjects ? Globals.makeSmall(1) : null;
  Thread.sleep(wait);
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
  IntStream.range(0, WARM_ROUNDS).forEach(_ -> millis(makesObjects));
  return IntStream.range(0, ROUNDS).mapToDouble(_ -> millis(makesObjects)).sum() / ROUNDS;
}

// It takes the case's name, and the milliseconds that each request waits.
void main(String[] arguments) {
  wait = Duration.ofMillis(Long.parseLong(arguments[1]));
  double without = meanMillis(false);
  double with = meanMillis(true);
  IO.println(
      "%-12s %5.2f times as long: %.0f ms against %.0f"
          .formatted(arguments[0], with / without, with, without));
  System.exit(with / without <= LIMIT ? 0 : 1);
}
