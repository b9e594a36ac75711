package fuzz;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells another JVM how to make a header: its seed, and the places of what has been removed. */
final class Recipe {
  private Recipe() {}

  static String of(Declaration header) {
    List<Declaration> all = withRemoved(header).toList();
    return IntStream.range(0, all.size())
        .filter(place -> all.get(place).isRemoved)
        .mapToObj(place -> "," + place)
        .collect(joining("", Long.toString(HeaderGenerator.seedOf(header)), ""));
  }

  static Declaration follow(String recipe) {
    String[] numbers = recipe.split(",", -1);
    Declaration header = HeaderGenerator.generate(Long.parseLong(numbers[0]));
    List<Declaration> all = withRemoved(header).toList();
    Arrays.stream(numbers)
        .skip(1)
        .forEach(place -> all.get(Integer.parseInt(place)).isRemoved = true);
    return header;
  }

  private static Stream<Declaration> withRemoved(Declaration declaration) {
    return Stream.concat(
        Stream.of(declaration), declaration.members.stream().flatMap(Recipe::withRemoved));
  }
}
