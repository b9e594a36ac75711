package example.app;

import example.greeter.Globals;

public class Main {
  public static void main(String[] arguments) {
    IO.println(Globals.greet("world"));
  }
}
