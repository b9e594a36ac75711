package speed;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import swig.samples.DB;
import swig.samples.ReadOptions;
import swig.samples.Samples;
import swig.samples.Status;
import swig.samples.XMLDocument;
import swig.samples.XMLElement;
import swig.samples.b2Body;
import swig.samples.b2Vec2;
import swig.samples.b2World;
import swig.subject.Counter;
import swig.subject.Listener;
import swig.subject.Point;
import swig.subject.Subject;

/** The operations through SWIG. The class path decides whether it has finalizers. */
public class Swig extends Inputs {
  private final Counter counter = new Counter(7);

  @Benchmark
  public int inlineFunction() {
    return Subject.add(first, second);
  }

  @Benchmark
  public int inlineGetter() {
    return counter.count();
  }

  @Benchmark
  public int field() {
    return counter.getStep();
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
    return Subject.subtract(first, second);
  }

  @Benchmark
  public int longCall() {
    return Subject.greatestDivisor(first, second);
  }

  @Benchmark
  public void constructAndClose() {
    new Counter(first).delete();
  }

  @Benchmark
  public double smallStruct() {
    Point point = Subject.pointAt(first);
    double sum = point.getX() + point.getY() + point.getZ();
    point.delete();
    return sum;
  }

  @Benchmark
  public int stringIn() {
    return Subject.measure(text);
  }

  @Benchmark
  public String stringOut() {
    return Subject.title();
  }

  @Benchmark
  public double arrayIn() {
    return Subject.sum(values, values.length);
  }

  @Benchmark
  @OperationsPerInvocation(EVENTS)
  public int callback(Events events) {
    return Subject.emit(events.listener, EVENTS);
  }

  @Benchmark
  public String throwAndCatch() {
    try {
      Subject.fail();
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
      total += position.getX() + position.getY() + velocity.getX() + velocity.getY();
    }
    return total;
  }

  @Benchmark
  public String storeGet(Store store) {
    Status status = store.db.Get(store.options, nextKey(), store.value);
    boolean found = status.ok();
    status.delete();
    return found ? store.value[0] : null;
  }

  @State(Scope.Thread)
  public static class Events {
    final Listener listener =
        new Listener() {
          @Override
          public int onEvent(int event) {
            return event + 1;
          }
        };
  }

  @State(Scope.Thread)
  public static class Xml {
    final XMLDocument document = Samples.sampleDocument();
  }

  @State(Scope.Thread)
  public static class Bodies {
    final b2World world = Samples.sampleWorld();
  }

  @State(Scope.Thread)
  public static class Store {
    final DB db = Samples.sampleStore();
    final ReadOptions options = new ReadOptions();
    final String[] value = new String[1];
  }
}
