import leveldb.*;
import leveldb.Comparator;
import leveldb.Iterator;
import org.cxxtract.Cpp;
import org.cxxtract.Ref;

/** Orders keys as numbers. LevelDB calls it from its own thread too, when it compacts. */
static class Numeric extends Comparator.Subclass {
  static final Set<Thread> callers = ConcurrentHashMap.newKeySet();

  @Override
  public String Name() {
    return "numeric";
  }

  @Override
  public int Compare(Slice a, Slice b) {
    callers.add(Thread.currentThread());
    return Long.compare(Long.parseLong(a.ToString()), Long.parseLong(b.ToString()));
  }

  @Override
  public void FindShortestSeparator(Ref<String> start, Slice limit) {}

  @Override
  public void FindShortSuccessor(Ref<String> key) {}
}

/** Nothing in Java refers to the comparator afterwards: the database keeps it. */
DB open(Path folder) {
  Options options = Options.create();
  options.create_if_missing(true);
  options.write_buffer_size(64 * 1024);
  options.comparator(new Numeric());
  Ref<DB> opened = Ref.empty();
  IO.println(DB.Open(options, folder.toString(), opened).ToString());
  return Cpp.own(opened.get());
}

void main() throws IOException {
  Path folder = Files.createTempDirectory("numbers");
  try (DB db = open(folder)) {
    for (int i = 0; i < 5_000; i++) {
      if (i % 500 == 0) System.gc();
      db.Put(WriteOptions.create(), Integer.toString(i * 7 % 5_000), "x".repeat(100));
    }
    System.gc();
    db.CompactRange((Slice) null, null);
    List<String> keys = new ArrayList<>();
    try (Iterator it = db.NewIterator(ReadOptions.create())) {
      for (it.SeekToFirst(); it.Valid(); it.Next()) keys.add(it.key().ToString());
    }
    IO.println(keys.size() + " keys: " + keys.subList(8, 12) + " ... " + keys.getLast());
    IO.println("called from another thread: " + (Numeric.callers.size() > 1));
  }
  Globals.DestroyDB(folder.toString(), Options.create());
}
