package leaves;

import harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A write through a pointer to const shows in Java only if the array was not copied. */
class PinnedArraysTest {
  private static final String HEADER =
      """
      #include <cstddef>
      #define MARK(array) (*const_cast<float*>(array) = 7)
      typedef float Four __attribute__((vector_size(16)));
      struct Scale {
        float factor;
        float sum(const float* values, size_t count) const {
          float total = 0;
          for (size_t i = 0; values != nullptr && i < count; ++i) total += factor * values[i];
          return total;
        }
      };
      inline void reads(const float* in) { MARK(in); }
      inline long many(long a, const float* b, long c, const float* d, long e, long f, long g) {
        MARK(d);
        return a + long(*b) + c + e + f + g;
      }
      inline void writesToo(const float* in, float* out) { MARK(in); out[1] = in[1] + 1; }
      inline void callsOut(const float* in, void (*next)()) { MARK(in); next(); }
      inline const float* returns(const float* in) { MARK(in); return in; }
      inline float aligned(const float* in) { MARK(in); return (*(const volatile Four*)in)[1]; }
      """;

  @Test
  void onlyWhatIsProvedSafeIsPinned(@TempDir Path folder) {
    var user = new Workspace(folder);
    user.write("pins.h", HEADER).cxxtract("pins.h").assertSuccess();
    user.runMain(
            """
            import pins.*;
            void show(String name, Consumer<float[]> call) {
              float[] array = {1, 2, 3, 4};
              call.accept(array);
              IO.println(name + " " + array[0] + " " + array[1]);
            }
            void main() {
              show("reads", Globals::reads);
              show("many", array -> IO.println(Globals.many(-1, new float[] {2}, 3, array, 4, 5, 1L << 62)));
              show("writesToo", array -> Globals.writesToo(array, new float[2]));
              show("inPlace", array -> Globals.writesToo(array, array));
              show("callsOut", array -> Globals.callsOut(array, () -> {}));
              show("aligned", Globals::aligned);
              IO.println(Globals.returns(new float[] {1}).reinterpret(4).get(java.lang.foreign.ValueLayout.JAVA_FLOAT, 0));
              Scale twice = Scale.create(2);
              IO.println(twice.sum(new float[] {1, 2, 3}, 3) + " " + twice.sum((float[]) null, 0));
              try {
                twice.sum(new float[2], 3);
              } catch (IndexOutOfBoundsException refused) {
                IO.println("refused");
              }
            }
            """)
        .assertPrints(
            "reads 7.0 2.0",
            "4611686018427387917",
            "many 7.0 2.0",
            "writesToo 1.0 2.0",
            "inPlace 7.0 3.0",
            "callsOut 1.0 2.0",
            "aligned 1.0 2.0",
            "7.0",
            "12.0 0.0",
            "refused");
  }
}
