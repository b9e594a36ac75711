package speed;

/** A row of the table, with the most that our time should be of its baseline's. */
enum Row {
  INLINE_FUNCTION("inlineFunction", "Inline function", Unit.NS, 0.15),
  INLINE_GETTER("inlineGetter", "Inline getter", Unit.NS, 0.25),
  FIELD("field", "Field", Unit.NS, 0.25),
  VIRTUAL_CALL("virtualCall", "Virtual call, compiled", Unit.NS, 1.0),
  VIRTUAL_INLINE("virtualInline", "Virtual call, inline body", Unit.NS, 0.5),
  OUT_OF_LINE_CALL("outOfLineCall", "Out-of-line call", Unit.NS, 1.0),
  LONG_CALL("longCall", "Compiled function with a loop", Unit.NS, Double.NaN),
  CONSTRUCT("constructAndClose", "Construct and close", Unit.NS, 1.25),
  SMALL_STRUCT("smallStruct", "Return a small struct and read it", Unit.NS, 0.03),
  STRING_IN("stringIn", "16-character string in", Unit.NS, 0.4),
  STRING_OUT("stringOut", "16-character string out", Unit.NS, 0.4),
  ARRAY_IN("arrayIn", "`double[1000]` in", Unit.NS, 1.15),
  BULK_TO_POINTER("bulkToPointer", "1 MiB to a `const void*`", Unit.US, 1.5),
  BULK_TO_VECTOR("bulkToVector", "1 MiB to a `vector<uint8_t>`", Unit.US, 1.5),
  BULK_FROM_VECTOR("bulkFromVector", "1 MiB from a `vector<uint8_t>`", Unit.US, 1.5),
  CALLBACK("callback", "Callback", Unit.NS, 0.3),
  THROW("throwAndCatch", "Throw and catch", Unit.NS, 0.9),
  XML("walkXml", "Walk 100,000 tinyxml2 elements", Unit.MS, 0.6),
  BODIES("readBodies", "Read 10,000 Box2D bodies", Unit.US, 0.25),
  STORE("storeGet", "LevelDB `Get`", Unit.NS, 1.0),
  NEW_AND_DELETE("newAndDelete", "`new` and `delete` inside a library", Unit.NS, 1.5),
  PARSE_AND_FREE("parseAndFree", "cJSON parses and frees 20,000 records", Unit.MS, 1.05),
  FREE_LARGE("freeLarge", "A library frees 1 GiB", Unit.MS, 1.05),
  LAUNCH("launch", "JVM launch to first call", Unit.MS, 1.0),
  LAUNCH_CACHED("launchAot", "The same, with the JDK's AOT cache", Unit.MS, Double.NaN),
  LAUNCH_LARGE("launchBox2d", "Launch with all of Box2D bound", Unit.MS, 1.25),
  GENERATE("generate", "Box2D's header to JAR", Unit.S, 0.6),
  REGENERATE("generateAgain", "The same, with nothing changed", Unit.S, 0.05);

  enum Unit {
    NS("ns", 1),
    US("µs", 1e3),
    MS("ms", 1e6),
    S("s", 1e9);

    final String symbol;
    final double nanoseconds;

    Unit(String symbol, double nanoseconds) {
      this.symbol = symbol;
      this.nanoseconds = nanoseconds;
    }
  }

  /** What a filter matches, and for a call the name of each binder's benchmark. */
  final String id;

  final String title;
  final Unit unit;

  /** NaN if there is none. */
  final double goal;

  Row(String id, String title, Unit unit, double goal) {
    this.id = id;
    this.title = title;
    this.unit = unit;
    this.goal = goal;
  }

  /** Returns the binder that a row of calls is compared with. */
  Contender peer() {
    return switch (this) {
      case CONSTRUCT, STORE -> Contender.TUNED_SWIG;
      case CALLBACK, BODIES -> Contender.JAVACPP;
      default -> Contender.SWIG;
    };
  }

  /** Returns whether it makes objects, which is all that the peers' tuning affects. */
  boolean makesObjects() {
    return switch (this) {
      case CONSTRUCT, SMALL_STRUCT, XML, BODIES, STORE -> true;
      default -> false;
    };
  }
}
