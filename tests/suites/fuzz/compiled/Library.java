package fuzz.compiled;

import com.google.errorprone.annotations.FormatMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** A random library as it is being written: its text, and the uses whose values are compared. */
final class Library {
  /** What every header needs. */
  static final String PRELUDE =
      """
      #include <string>
      #include <type_traits>
      #define API __attribute__((visibility("default")))
      namespace detail {
      struct Nothing {};
      struct [[gnu::abi_tag("v2")]] Tagged { long n; };
      template <class T> struct Trait { static constexpr bool value = true; };
      template <class> struct Shell {};
      #if __cplusplus > 201703L && defined CONCEPTS
      template <class T> concept Small = sizeof(T) <= 8;
      #endif
      }
      """;

  /** The types of fields and parameters. The small ones are those that fit in padding. */
  static final List<String> NUMBERS =
      List.of(
          "char",
          "char",
          "char",
          "bool",
          "unsigned char",
          "short",
          "short",
          "unsigned short",
          "int",
          "int",
          "unsigned",
          "long",
          "long",
          "float",
          "float",
          "double",
          "double");

  final long seed;
  final Build build;
  final SplittableRandom random;
  final StringBuilder header = new StringBuilder();
  final StringBuilder source = new StringBuilder();
  final List<Expression> uses = new ArrayList<>();
  private int names;

  private Library(long seed) {
    this.seed = seed;
    build = Build.of(seed);
    random = new SplittableRandom(seed);
  }

  static List<Library> generate(long firstSeed, long end) {
    return LongStream.range(firstSeed, end).mapToObj(Library::generate).toList();
  }

  private static Library generate(long seed) {
    var library = new Library(seed);
    new ClassGenerator(library).generate();
    new FunctionGenerator(library).generate();
    return library;
  }

  /** What all its names have, and those of no other library. */
  String mark() {
    return "_" + seed + "_";
  }

  String newName(String stem) {
    return stem + mark() + ++names;
  }

  @FormatMethod
  void declare(String pattern, Object... arguments) {
    header.append(pattern.formatted(arguments)).append('\n');
  }

  @FormatMethod
  void define(String pattern, Object... arguments) {
    source.append(pattern.formatted(arguments)).append('\n');
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  boolean oneIn(int count) {
    return random.nextInt(count) == 0;
  }

  /** One that every type of {@link #NUMBERS} but bool can hold. */
  long smallNumber() {
    return random.nextInt(1, 100);
  }
}
