import toml.*;

/** The steps of toml++'s front page: parse, read, change and print. Most are templates. */
void main() {
  String text =
      """
      [library]
      name = 'toml++'
      authors = ['Mark Gillard']
      """;
  try (table config = Globals.parse(text);
      array others = array.create();
      table owner = table.create()) {
    IO.println(config.get("library").as_table().get("name").value_or("unnamed"));
    IO.println(config.at_path("library.stars").value_or(0));

    owner.insert("id", 1);
    others.push_back("cpptoml");
    others.push_back(owner);
    config.insert_or_assign("alternatives", others);
    config.insert("stars", 5);
    IO.println(config);
  }
}
