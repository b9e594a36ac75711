package command;

import harness.Project;
import harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportTest {
  private static final String GEO =
      """
      #pragma once
      #include <string>
      namespace geo {
      enum class Unit { Metre, Foot };
      struct Point { int x, y; };
      class Shape {
       public:
        explicit Shape(const std::string& name) : name_(name) { ++alive(); }
        Shape(const Shape& other) : Shape(other.name_) {}
        virtual ~Shape() { --alive(); }
        virtual int area() const { return 0; }
        virtual int corners(int extra) const { return extra; }
        virtual std::string label() const { return "a " + name_; }
        std::string name() const { return name_; }
        static int count() { return alive(); }
       private:
        static int& alive();
        std::string name_;
      };
      inline int twiceArea(const Shape& shape) { return 2 * shape.area(); }
      inline std::string tell(const Shape& s) { return s.label() + std::to_string(s.corners(1)); }
      }
      """;

  private static final String TILES =
      """
      #include <geo.hpp>
      namespace tiles {
      struct Square : geo::Shape {
        explicit Square(int side) : Shape("square"), side(side) {}
        int area() const override { return side * side; }
        int side;
      };
      inline geo::Point flip(geo::Point p) { return {p.y, p.x}; }
      inline geo::Unit other(geo::Unit u) { return u == geo::Unit::Foot ? geo::Unit::Metre : geo::Unit::Foot; }
      inline geo::Shape blank() { return geo::Shape("blank"); }
      inline geo::Shape* same(geo::Shape* shape) { return shape; }
      }
      """;

  @TempDir static Path folder;
  private static Workspace user;

  @BeforeAll
  static void bind() {
    user = new Workspace(folder).write("include/geo.hpp", GEO).write("own/tiles.hpp", TILES);
    user.write(
            "geo.cpp", "#include <geo.hpp>\nint& geo::Shape::alive() { static int n; return n; }")
        .run("g++", "-shared", "-fPIC", "-Iinclude", "geo.cpp", "-o", "libgeo.so")
        .assertSuccess();
    user.write("compile_flags.txt", "-Iinclude\n-L.\n-lgeo\n");
    user.cxxtract("geo.hpp", "-o", "base").assertSuccess();
    user.cxxtract("own/tiles.hpp", "--import", "base/geo.jar")
        .assertSuccess()
        .assertSays("-cp 'out/*:base/geo.jar'");
    user.run("cp", "base/geo.jar", "out").assertSuccess();
  }

  @Test
  void oneBindingUsesTheOthersTypes() {
    user.runMain(
            """
            import geo.*;
            import tiles.Square;
            import static tiles.Globals.*;

            void main() {
              IO.println(flip(Point.create(1, 2)).x());
              IO.println(other(Unit.Metre) == Unit.Foot);
              Shape closed;
              try (Square square = Square.create(3); Shape blank = blank()) {
                IO.println(square.name() + " " + geo.Globals.twiceArea(square));
                IO.println(((Square) same(square)).side());
                IO.println(same(blank).name() + " " + Shape.count());
                closed = blank;
              }
              IO.println(Shape.count());
              try {
                same(closed);
              } catch (IllegalStateException e) {
                IO.println("closed");
              }
              org.cxxtract.Binder.verify(Square.class);
            }
            """)
        .assertPrints("2", "true", "square 18", "3", "blank 2", "0", "closed");
  }

  @Test
  void aSubclassOverridesWhatOnlyTheImportedBaseDeclares() {
    user.runMain(
            """
            class Notched extends tiles.Square.Subclass {
              Notched() { super(2); }
              @Override public int corners(int extra) { return 4 + super.corners(extra); }
            }

            void main() {
              try (var notched = new Notched()) {
                IO.println(geo.Globals.tell(notched) + " " + notched.name() + " " + notched.area());
              }
            }
            """)
        .assertPrints("a square5 square 4");
  }

  @Test
  void aWrongImportIsNamed() {
    refuses("absent.jar", "no such file");
    refuses("geo.cpp", "not a JAR");
    refuses(Project.RUNTIME_JAR.toString(), "not a binding");
    refuses("out/tiles.jar", "package geo. Import that too");
    refuses("out", "Name the JAR of one");
    user.cxxtract("own/tiles.hpp", "--import", "base", "-t", "geo", "-o", "other")
        .assertFailure("package geo", "--target-package");
    user.cxxtract("own/tiles.hpp", "--import", "base", "-o", "base")
        .assertFailure("its own --output");
  }

  private static void refuses(String jar, String message) {
    user.cxxtract("own/tiles.hpp", "--import", jar, "-o", "other").assertFailure(message);
  }
}
