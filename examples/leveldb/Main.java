import leveldb.*;
import leveldb.Iterator;
import org.cxxtract.Cpp;
import org.cxxtract.Ref;

// The header hands out a raw pointer for the caller to delete, which Cpp.own says in Java.
DB open(String folder) {
  Options options = Options.create();
  options.create_if_missing(true);
  Ref<DB> opened = Ref.empty();
  Status status = DB.Open(options, folder, opened);
  if (!status.ok()) {
    throw new IllegalStateException(status.ToString());
  }
  return Cpp.own(opened.get());
}

void main() {
  try (DB db = open("capitals");
      WriteBatch batch = WriteBatch.create()) {
    batch.Put("Iceland", "Reykjavík");
    batch.Put("Colombia", "Bogotá");
    db.Write(WriteOptions.create(), batch);
  }

  Slice key;
  try (DB db = open("capitals");
      Iterator entries = db.NewIterator(ReadOptions.create())) {
    Ref<String> capital = Ref.empty();
    db.Get(ReadOptions.create(), "Iceland", capital);
    IO.println(capital.get());
    IO.println(db.Get(ReadOptions.create(), "Atlantis", capital).IsNotFound());

    entries.SeekToFirst();
    key = entries.key();
    for (; entries.Valid(); entries.Next()) {
      IO.println(entries.key().ToString() + ": " + entries.value().ToString());
    }
  }

  try {
    key.ToString();
  } catch (IllegalStateException closed) {
    IO.println("The key ended with its iterator.");
  }
}
