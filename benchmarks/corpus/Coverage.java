import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import org.cxxtract.Binder;

static final Set<String> FUNCTIONS = Set.of("function", "method", "constructor", "destructor");

/**
 * Prints a library's row of the corpus table, and fails if too little is usable or it does not
 * link. The arguments are its name, the least percentage, the output folder, seconds and peak KiB.
 */
void main(String[] args) throws Exception {
  List<JsonObject> functions =
      JsonParser.parseString(Files.readString(Path.of(args[2], "report.json")))
          .getAsJsonObject()
          .getAsJsonArray("api_points")
          .asList()
          .stream()
          .map(JsonElement::getAsJsonObject)
          .filter(this::counts)
          .toList();
  long bound = functions.stream().filter(entry -> !entry.has("reason")).count();
  long usable = functions.stream().filter(entry -> is(entry, "usable")).count();
  double percent = 100.0 * usable / functions.size();
  Binder.verify(libraryClassIn(Path.of(args[2], "src/java")));
  System.out.printf(
      Locale.ROOT,
      "| %s | %,d | %,d | %,d | %.1f%% | %.1f | %,d |%n",
      args[0],
      functions.size(),
      bound,
      usable,
      percent,
      Double.parseDouble(args[3]),
      Long.parseLong(args[4]) / 1024);
  if (percent < Double.parseDouble(args[1])) System.exit(1);
}

Class<?> libraryClassIn(Path sources) throws Exception {
  try (Stream<Path> files = Files.walk(sources)) {
    Path file = files.filter(each -> each.endsWith("Library$.java")).findAny().orElseThrow();
    String folder = sources.relativize(file.getParent()).toString();
    return Class.forName(folder.replace('/', '.') + ".Library$");
  }
}

/** Whether it is a public, non-template function that the library exports or defines inline. */
boolean counts(JsonObject entry) {
  if (!FUNCTIONS.contains(text(entry, "kind")) || is(entry, "templated") || is(entry, "implicit")) {
    return false;
  }
  String name = text(entry, "name");
  String ownName = name.substring(name.lastIndexOf(':') + 1);
  return switch (text(entry, "reason")) {
    case "deleted", "internal" -> false;
    // An inline function that needs some other missing symbol does count against us.
    case "missing-symbol" -> !text(entry, "detail").contains(ownName);
    default -> true;
  };
}

boolean is(JsonObject entry, String flag) {
  return entry.has(flag) && entry.get(flag).getAsBoolean();
}

String text(JsonObject entry, String key) {
  return entry.has(key) ? entry.get(key).getAsString() : "";
}
