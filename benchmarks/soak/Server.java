import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.random.RandomGenerator;
import leveldb.Comparator;
import leveldb.DB;
import leveldb.Globals;
import leveldb.Iterator;
import leveldb.Options;
import leveldb.Prices;
import leveldb.ReadOptions;
import leveldb.Router;
import leveldb.Session;
import leveldb.Slice;
import leveldb.Status;
import leveldb.WriteBatch;
import leveldb.WriteOptions;
import org.cxxtract.Cpp;
import org.cxxtract.Ref;

/** Serves requests as a careless program would. Each checks its own answers. */
final class Server implements AutoCloseable {
  private static final int KEYS = 5_000;

  private final Path folder;
  private final Executor consumer;
  private final DB store;
  private final Router router = Router.create();
  private final Thread routing = Thread.ofPlatform().daemon().start(router::serve);
  private final Prices prices =
      new Prices.Subclass() {
        @Override
        public List<Integer> current() {
          return List.of(1, 2, 3);
        }
      };

  /** LevelDB calls it from the requests' threads, and from its own when it compacts. */
  private static final class Descending extends Comparator.Subclass {
    @Override
    public String Name() {
      return "descending";
    }

    @Override
    public int Compare(Slice a, Slice b) {
      return b.compare(a);
    }

    @Override
    public void FindShortestSeparator(Ref<String> start, Slice limit) {}

    @Override
    public void FindShortSuccessor(Ref<String> key) {}
  }

  /** The consumer runs what requests hand over to another thread. */
  Server(Path folder, Executor consumer) {
    this.folder = folder;
    this.consumer = consumer;
    store = open("store");
    for (int key = 0; key < KEYS; key++) {
      put(store, "key" + key);
    }
  }

  void serve(RandomGenerator random) {
    String key = "key" + random.nextInt(KEYS);
    int kind = random.nextInt(1000);
    switch (kind / 100) {
      case 0, 1 -> get(key);
      case 2, 3 -> put(store, key);
      case 4 -> writeBatch(key);
      case 5 -> scan(key, random);
      case 6, 7 -> useSession(random);
      case 8 -> check(Globals.total(prices) == 6, "a result by reference");
      default -> {
        if (kind == 999) {
          reopenTenant(key);
        } else {
          check(Globals.onOwnThread(() -> Globals.total(prices) + kind) == 6 + kind, "a callback");
        }
      }
    }
  }

  private DB open(String name) {
    Options options = Options.create();
    options.create_if_missing(true);
    options.write_buffer_size(256 * 1024);
    options.comparator(new Descending());
    Ref<DB> opened = Ref.empty();
    check(DB.Open(options, folder.resolve(name).toString(), opened));
    return Cpp.own(opened.get());
  }

  private static String valueOf(String key) {
    return key.repeat(30);
  }

  private static void put(DB database, String key) {
    check(database.Put(WriteOptions.create(), key, valueOf(key)));
  }

  private void get(String key) {
    Ref<String> value = Ref.empty();
    check(store.Get(ReadOptions.create(), key, value));
    check(value.get().equals(valueOf(key)), "a value");
  }

  private void writeBatch(String key) {
    WriteBatch batch = WriteBatch.create();
    batch.Put(key, valueOf(key));
    batch.Delete("absent");
    AtomicInteger steps = new AtomicInteger();
    check(
        batch.Iterate(
            new WriteBatch.Handler.Subclass() {
              @Override
              public void Put(Slice name, Slice value) {
                steps.incrementAndGet();
              }

              @Override
              public void Delete(Slice name) {
                steps.incrementAndGet();
              }
            }));
    check(steps.get() == 2, "a batch");
    check(store.Write(WriteOptions.create(), batch));
  }

  private void scan(String key, RandomGenerator random) {
    Iterator entries = Cpp.own(store.NewIterator(ReadOptions.create()));
    entries.Seek(key);
    for (int i = 0; i < 10 && entries.Valid(); i++, entries.Next()) {
      check(entries.value().ToString().equals(valueOf(entries.key().ToString())), "an entry");
    }
    abandon(entries::close, entries::Valid, random);
  }

  private void useSession(RandomGenerator random) {
    Session session = Session.create();
    if (random.nextInt(4) == 0) {
      router.setSession(session);
    } else {
      abandon(session::close, session::touch, random);
    }
  }

  /** Closes an object or drops it, here or on the consumer's thread. */
  private void abandon(Runnable close, Runnable use, RandomGenerator random) {
    Runnable last = random.nextBoolean() ? close : use;
    if (random.nextBoolean()) {
      consumer.execute(last);
    } else {
      last.run();
    }
  }

  /** LevelDB locks its folder, so it opens again only if the last close really destroyed it. */
  private synchronized void reopenTenant(String key) {
    try (DB tenant = open("tenant")) {
      put(tenant, key);
    }
  }

  private static void check(Status status) {
    check(status.ok(), status.ToString());
  }

  private static void check(boolean isRight, String what) {
    if (!isRight) {
      throw new AssertionError("wrong: " + what);
    }
  }

  @Override
  public void close() throws InterruptedException {
    router.stop();
    routing.join();
    router.close();
    store.close();
  }
}
