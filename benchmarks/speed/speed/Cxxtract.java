package speed;

import org.cxxtract.Cpp;
import org.cxxtract.Ref;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import samples.b2Body;
import samples.b2Vec2;
import samples.b2World;
import samples.leveldb.DB;
import samples.leveldb.ReadOptions;
import samples.leveldb.Status;
import samples.tinyxml2.XMLDocument;
import samples.tinyxml2.XMLElement;
import subject.Counter;
import subject.Globals;
import subject.Listener;
import subject.Point;

/** The operations through cxxtract. Java owns every object, so every call is guarded. */
public class Cxxtract extends Inputs {
  private final Counter counter = Counter.create(7);

  @Benchmark
  public int inlineFunction() {
    return Globals.add(first, second);
  }

  @Benchmark
  public int inlineGetter() {
    return counter.count();
  }

  @Benchmark
  public int field() {
    return counter.step();
  }

  @Benchmark
  public int virtualCall() {
    return counter.plus(first);
  }

  @Benchmark
  public int virtualInline() {
    return counter.times(first);
  }

  @Benchmark
  public int outOfLineCall() {
    return Globals.subtract(first, second);
  }

  @Benchmark
  public int longCall() {
    return Globals.greatestDivisor(first, second);
  }

  @Benchmark
  public void constructAndClose() {
    Counter.create(first).close();
  }

  @Benchmark
  public double smallStruct() {
    Point point = Globals.pointAt(first);
    return point.x() + point.y() + point.z();
  }

  @Benchmark
  public int stringIn() {
    return Globals.measure(text);
  }

  @Benchmark
  public String stringOut() {
    return Globals.title();
  }

  @Benchmark
  public double arrayIn() {
    return Globals.sum(values, values.length);
  }

  @Benchmark
  @OperationsPerInvocation(EVENTS)
  public int callback(Events events) {
    return Globals.emit(events.listener, EVENTS);
  }

  @Benchmark
  public String throwAndCatch() {
    try {
      Globals.fail();
      return null;
    } catch (RuntimeException failure) {
      return failure.getMessage();
    }
  }

  @Benchmark
  public int walkXml(Xml xml) {
    int length = 0;
    XMLElement item = xml.document.RootElement().FirstChildElement();
    for (; item != null; item = item.NextSiblingElement()) {
      length += item.Name().length() + item.Attribute("id").length();
    }
    return length;
  }

  @Benchmark
  public float readBodies(Bodies bodies) {
    float total = 0;
    for (b2Body body = bodies.world.GetBodyList(); body != null; body = body.GetNext()) {
      b2Vec2 position = body.GetPosition();
      b2Vec2 velocity = body.GetLinearVelocity();
      total += position.x() + position.y() + velocity.x() + velocity.y();
    }
    return total;
  }

  @Benchmark
  public String storeGet(Store store) {
    try (Status status = store.db.Get(store.options, nextKey(), store.value)) {
      return status.ok() ? store.value.get() : null;
    }
  }

  @State(Scope.Thread)
  public static class Events {
    final Listener listener =
        new Listener.Subclass() {
          @Override
          public int onEvent(int event) {
            return event + 1;
          }
        };
  }

  @State(Scope.Thread)
  public static class Xml {
    final XMLDocument document = Cpp.own(samples.Globals.sampleDocument());
  }

  @State(Scope.Thread)
  public static class Bodies {
    final b2World world = Cpp.own(samples.Globals.sampleWorld());
  }

  @State(Scope.Thread)
  public static class Store {
    final DB db = Cpp.own(samples.Globals.sampleStore());
    final ReadOptions options = ReadOptions.create();
    final Ref<String> value = Ref.empty();
  }
}
