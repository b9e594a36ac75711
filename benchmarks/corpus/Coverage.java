import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import org.cxxtract.Binder;

static final Set<String> FUNCTIONS = Set.of("function", "method", "constructor", "destructor");
static final Pattern UNOBTAINABLE = Pattern.compile("^Java cannot obtain an? ([\\w:]+)\\. ");

/**
 * Prints a library's row of the corpus table, and fails if too little is usable or it does not
 * link. The arguments are its name, the least percentage, the output folder, seconds and peak KiB.
 */
void main(String[] args) throws Exception {
  List<JsonObject> entries =
      JsonParser.parseString(Files.readString(Path.of(args[2], "report.json")))
          .getAsJsonObject()
          .getAsJsonArray("api_points")
          .asList()
          .stream()
          .map(JsonElement::getAsJsonObject)
          .toList();
  List<JsonObject> functions = entries.stream().filter(this::counts).toList();
  long closed = functions.stream().filter(entry -> isClosedToCpp(entry, entries)).count();
  long bound = functions.stream().filter(entry -> !entry.has("reason")).count();
  long usable = functions.stream().filter(entry -> is(entry, "usable")).count();
  double percent = 100.0 * usable / (functions.size() - closed);
  Binder.verify(libraryClassIn(Path.of(args[2], "src/java")));
  System.out.printf(
      Locale.ROOT,
      "| %s | %,d | %,d | %,d | %,d | %.1f%% | %.1f | %,d |%n",
      args[0],
      functions.size(),
      closed,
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

/**
 * Whether C++ could not obtain an argument either: no header of the library defines its class, and
 * nothing else in the API mentions that class but as a parameter.
 */
boolean isClosedToCpp(JsonObject function, List<JsonObject> entries) {
  Matcher wanted = UNOBTAINABLE.matcher(text(function, "detail"));
  if (!wanted.find()) return false;
  String type = wanted.group(1);
  Pattern mention =
      Pattern.compile("^[^(]*\\b" + Pattern.quote(type.replaceAll(".*::", "")) + "\\b");
  List<JsonObject> mentions =
      entries.stream().filter(entry -> mention.matcher(text(entry, "cpp")).find()).toList();
  // A class that some header defines has members in the report, or is marked as not usable.
  return mentions.size() == 1
      && text(mentions.getFirst(), "name").equals(type)
      && !mentions.getFirst().has("usable")
      && !mentions.getFirst().has("reason");
}

boolean is(JsonObject entry, String flag) {
  return entry.has(flag) && entry.get(flag).getAsBoolean();
}

String text(JsonObject entry, String key) {
  return entry.has(key) ? entry.get(key).getAsString() : "";
}
