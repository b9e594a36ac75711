import org.cxxtract.CppException;
import words.Words;

/** One JAR, which runs on Linux for x86-64 and for ARM, and on Windows. */
void main() {
  try (Words words = Words.create()) {
    words.add("to be or not to be");
    words.forEach((word, count) -> IO.println(word + ": " + count));
    try {
      words.count("question");
    } catch (CppException e) {
      IO.println("no such word");
    }
  }
}
