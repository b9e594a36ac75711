import simdjson.ondemand.parser;
import simdjson.padded_string;

/** Reads a search result with simdjson's On-Demand API, which parses only what is asked for. */
void main() {
  String text =
      """
      {"shown": 2, "total": 100, "posts": [
        {"user": "ada", "text": "hello"},
        {"user": "bob", "text": "good morning"}]}
      """;
  try (parser reader = parser.create();
      padded_string json = padded_string.create(text)) {
    var result = reader.iterate(json);
    long shown = result.get("shown").get_uint64().toLong();
    IO.println(shown + " of " + result.get("total").get_uint64().toLong() + " results");
    for (var post : result.get("posts").get_array()) {
      String user = post.get("user").get_string().value();
      IO.println(user + ": " + post.get("text").get_string().value());
    }
  }
}
