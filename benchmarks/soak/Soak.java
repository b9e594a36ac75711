import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import leveldb.Session;

/**
 * Sends a {@link Server} seeded requests at a steady pace, on virtual, pooled and short-lived
 * threads. It fails if an answer is wrong, an object is left, or a measure grows after the warm-up.
 */
final class Soak {
  private static final int REQUESTS_PER_SECOND = 400;
  private static final int MOST_AT_ONCE = 32;
  private static final int SAMPLES = 15;
  private static final int SAMPLES_OF_WARM_UP = 5;

  /** A shorter run only checks its counts, since the JVM is still warming up when it ends. */
  private static final double MINUTES_TO_JUDGE = 1;

  private final SplittableRandom random;
  private final ExecutorService pool = Executors.newFixedThreadPool(4);
  private final ExecutorService consumer = Executors.newSingleThreadExecutor();
  private final Semaphore places = new Semaphore(MOST_AT_ONCE);
  private final AtomicLong served = new AtomicLong();
  private final AtomicLong failures = new AtomicLong();

  private Soak(long seed) {
    random = new SplittableRandom(seed);
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, thrown) -> {
          if (failures.getAndIncrement() < 5) {
            thrown.printStackTrace();
          }
        });
  }

  /** Takes the minutes and the seed, and works in the current folder. */
  public static void main(String[] arguments) throws Exception {
    Soak soak = new Soak(Long.parseLong(arguments[1]));
    System.exit(soak.run(Double.parseDouble(arguments[0])) ? 0 : 1);
  }

  private boolean run(double minutes) throws Exception {
    boolean isJudged = minutes >= MINUTES_TO_JUDGE;
    int periods = isJudged ? SAMPLES : 1;
    long requests = Math.round(minutes * 60 * REQUESTS_PER_SECOND / periods);
    List<Sample> samples = new ArrayList<>();
    IO.println(Sample.HEADING);
    try (Server server = new Server(Path.of(""), consumer)) {
      long start = System.nanoTime();
      while (samples.size() < periods) {
        double peak = send(server, requests);
        collect();
        samples.add(Sample.take(peak));
        IO.println(samples.getLast().row((System.nanoTime() - start) / 1e9, served.get()));
      }
      pool.close();
      consumer.close();
    }
    for (int tries = 0; tries < 100 && Session.alive() > 0; tries++) {
      collect();
    }
    IO.println(
        "%d of %d requests served, %d failures, %d sessions left"
            .formatted(served.get(), requests * periods, failures.get(), Session.alive()));
    boolean isRight = failures.get() == 0 && Session.alive() == 0;
    if (!isJudged) {
      return isRight;
    }
    int middle = (SAMPLES_OF_WARM_UP + SAMPLES) / 2;
    boolean isFlat =
        Sample.judge(samples.subList(SAMPLES_OF_WARM_UP, middle), samples.subList(middle, SAMPLES));
    IO.println(isFlat ? "flat after the warm-up" : "NOT flat after the warm-up");
    return isRight && isFlat;
  }

  /** Returns the peak of native memory. Only the binder asks for collections in this time. */
  private double send(Server server, long requests) throws InterruptedException {
    long start = System.nanoTime();
    double peak = 0;
    for (long sent = 0; sent < requests; sent++) {
      LockSupport.parkNanos(start + sent * 1_000_000_000 / REQUESTS_PER_SECOND - System.nanoTime());
      places.acquire();
      SplittableRandom choices = random.split();
      dispatch(
          () -> {
            try {
              server.serve(choices);
              served.incrementAndGet();
            } finally {
              places.release();
            }
          });
      peak = sent % 100 == 0 ? Math.max(peak, Sample.allocatedMib()) : peak;
    }
    places.acquire(MOST_AT_ONCE);
    places.release(MOST_AT_ONCE);
    return peak;
  }

  private void dispatch(Runnable request) {
    switch (random.nextInt(10)) {
      case 0 -> Thread.ofPlatform().start(request);
      case 1, 2, 3, 4 -> pool.execute(request);
      default -> Thread.startVirtualThread(request);
    }
  }

  /** The second collection finds what the garbage of the first had kept. */
  private static void collect() throws InterruptedException {
    for (int i = 0; i < 2; i++) {
      System.gc();
      Thread.sleep(Duration.ofMillis(300));
    }
  }
}
